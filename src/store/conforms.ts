import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';

type Check = (value: unknown) => boolean;

/**
 * Tells whether JSON already is what a schema describes, so that parsing would find nothing to refuse or fill in.
 * Parsing copies every object, which takes ten times as long, and `z.compile` costs a short command more than
 * it saves. Only the common kinds of schema are checked here: zod judges the rest.
 */
export function conformsTo(schema: z.core.$ZodType): Check {
  const { def, values } = (schema as z.core.$ZodTypes)._zod;
  if (def.checks?.length || 'check' in def) return judgedByZod(schema);
  switch (def.type) {
    case 'string':
      return isString;
    case 'number':
      return Number.isFinite;
    case 'boolean':
      return isBoolean;
    case 'enum':
    case 'literal':
      return (value) => values?.has(value as string) === true;
    case 'optional': {
      const inner = conformsTo(def.innerType);
      const mayBeAbsent = def.innerType._zod.optin === undefined;
      return (value) => (value === undefined ? mayBeAbsent : inner(value));
    }
    case 'array': {
      const element = conformsTo(def.element);
      return (value) => Array.isArray(value) && value.every(element);
    }
    case 'tuple': {
      const items = def.items.map(conformsTo);
      return (value) =>
        Array.isArray(value) && value.length === items.length && items.every((item, at) => item(value[at]));
    }
    case 'union': {
      const options = def.options.map(conformsTo);
      return 'discriminator' in def
        ? (value) => options.some((option) => option(value))
        : judgedByZod(schema);
    }
    case 'object':
      return !def.catchall || def.catchall._zod.def.type === 'unknown'
        ? hasFields(def.shape)
        : judgedByZod(schema);
    default:
      return judgedByZod(schema);
  }
}

const isString: Check = (value) => typeof value === 'string';
const isBoolean: Check = (value) => typeof value === 'boolean';

/** Fields that the shape does not name are left as they are. */
function hasFields(shape: z.core.$ZodShape): Check {
  const fields = Object.entries(shape).map(([name, schema]) => ({ name, check: conformsTo(schema) }));
  return (value) =>
    typeof value === 'object' &&
    value !== null &&
    !Array.isArray(value) &&
    fields.every(({ name, check }) => check((value as Record<string, unknown>)[name]));
}

const judgedByZod =
  (schema: z.core.$ZodType): Check =>
  (value) => {
    const { success, data } = z.safeParse(schema, value);
    return success && isDeepStrictEqual(data, value);
  };
