import * as z from 'zod';

/**
 * A form as a CLI's structured output takes it. `strict` makes every field required and allows no others, which
 * OpenAI's API demands. Neither CLI is given defaults or the name of a draft, since not every API accepts them.
 */
export const jsonSchemaOf = (form: z.ZodType, strict: boolean): string =>
  JSON.stringify(z.toJSONSchema(form, { io: strict ? 'output' : 'input' }), (key, value: unknown) =>
    key === '$schema' || key === 'default' ? undefined : value,
  );
