import { open, readFile } from 'node:fs/promises';
import type * as z from 'zod';
import { parseJson } from './json-lines';

export function readIfThere(file: string): Promise<string> {
  return readFile(file, 'utf8').catch(() => '');
}

/** Yields the lines of a CLI's log that match the schema. */
export async function* jsonLinesIn<T>(file: string, schema: z.ZodType<T>): AsyncGenerator<T> {
  const handle = await open(file).catch(() => undefined);
  for await (const line of handle?.readLines() ?? []) {
    const entry = parseJson(schema, line);
    if (entry !== undefined) yield entry;
  }
}
