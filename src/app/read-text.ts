import { readFile } from 'node:fs/promises';
import { refuse } from '../core/refusal';

/** A file that a person saved, as UTF-8 text without a byte-order mark. Undefined when it does not exist. */
export async function readText(file: string): Promise<string | undefined> {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(await readFile(file));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    return refuse({ kind: 'unreadable-file', file, detail: (error as Error).message });
  }
}
