import * as z from 'zod';

/**
 * Converts a schema for a CLI's structured output. `strict` makes every field required and allows no others, as
 * OpenAI's API demands. Defaults and `$schema` are left out, since not every API accepts them.
 */
export const jsonSchemaOf = (form: z.ZodType, strict: boolean): string =>
  JSON.stringify(z.toJSONSchema(form, { io: strict ? 'output' : 'input' }), (key, value: unknown) =>
    key === '$schema' || key === 'default' ? undefined : value,
  );
