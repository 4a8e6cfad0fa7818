import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';

type Check = (value: unknown) => boolean;

/**
 * Tells whether JSON already is what a schema describes, so that parsing would find nothing to refuse or fill in.
 * Parsing copies every object and takes many times as long. Like `z.compile`, this turns the schema into code,
 * but it knows only the common kinds of schema, and so is ready in a small part of the time. Zod judges the rest.
 */
export function conformsTo(root: z.core.$ZodType): Check {
  const others: Check[] = [];

  /** An expression that is true when the expression `value` conforms. */
  function test(schema: z.core.$ZodType, value: string): string {
    const { def, values = [] } = (schema as z.core.$ZodTypes)._zod;
    const askZod = (): string => `others[${others.push(judgedByZod(schema)) - 1}](${value})`;
    if (def.checks?.length || 'check' in def) return askZod();
    switch (def.type) {
      case 'string':
      case 'boolean':
        return `typeof ${value} === '${def.type}'`;
      case 'number':
        return `Number.isFinite(${value})`;
      case 'enum':
      case 'literal':
        return anyOf([...values].map((allowed) => `${value} === ${JSON.stringify(allowed)}`));
      case 'optional':
        // A default inside it fills in an absent value.
        if (def.innerType._zod.optin) return askZod();
        return anyOf([`${value} === undefined`, test(def.innerType, value)]);
      case 'array':
        return allOf([`Array.isArray(${value})`, `${value}.every((item) => ${test(def.element, 'item')})`]);
      case 'tuple':
        return allOf([
          `Array.isArray(${value}) && ${value}.length === ${def.items.length}`,
          ...def.items.map((item, index) => test(item, `${value}[${index}]`)),
        ]);
      case 'union':
        return 'discriminator' in def ? anyOf(def.options.map((option) => test(option, value))) : askZod();
      case 'object':
        if (def.catchall && def.catchall._zod.def.type !== 'unknown') return askZod();
        return allOf([
          `typeof ${value} === 'object' && ${value} !== null && !Array.isArray(${value})`,
          ...Object.entries(def.shape).map(([name, field]) =>
            test(field, `${value}[${JSON.stringify(name)}]`),
          ),
        ]);
      default:
        return askZod();
    }
  }

  // eslint-disable-next-line @typescript-eslint/no-implied-eval -- the code comes from the schema, never from data
  const check = new Function('others', 'value', `return ${test(root, 'value')}`) as (
    others: Check[],
    value: unknown,
  ) => boolean;
  return (value) => check(others, value);
}

const allOf = (tests: string[]): string => `(${tests.join(' && ')})`;
const anyOf = (tests: string[]): string => `(${tests.join(' || ')})`;

const judgedByZod =
  (schema: z.core.$ZodType): Check =>
  (value) => {
    const { success, data } = z.safeParse(schema, value);
    return success && isDeepStrictEqual(data, value);
  };
