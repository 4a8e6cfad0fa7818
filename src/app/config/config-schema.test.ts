import { expect, test } from 'vitest';
import * as z from 'zod';
import { Config } from './config';

// After a change to Config, `npx vitest run -u src/app/config/config-schema.test.ts` rewrites the file.
test('the schema that the editor checks config.json with is the one that Junro reads it with', async () => {
  const schema = z.toJSONSchema(Config, { io: 'input', target: 'draft-7' });
  const text = JSON.stringify({ ...schema, allowComments: true, allowTrailingCommas: true }, null, 2);
  await expect(`${text}\n`).toMatchFileSnapshot('../../../schemas/config.schema.json');
});
