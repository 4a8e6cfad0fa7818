import type * as z from 'zod';
import type { AgentEvent } from '../core/run/events';

/** Returns undefined if the text is not JSON or does not match the schema. */
export function parseJson<T>(schema: z.ZodType<T>, text: string): T | undefined {
  try {
    return schema.safeParse(JSON.parse(text)).data;
  } catch {
    return undefined;
  }
}

/** CLIs gain event types with every release, so a line that is not understood is passed over. */
export function jsonLines<T>(
  schema: z.ZodType<T>,
  translate: (line: T) => AgentEvent[],
): (line: string) => AgentEvent[] {
  return (text) => {
    const line = parseJson(schema, text);
    return line === undefined ? [] : translate(line);
  };
}
