import { readFile, stat } from 'node:fs/promises';
import { refuse } from '../core/refusal';
import { codeOf } from './lock';

export const exists = (path: string): Promise<boolean> => stat(path).then(Boolean, () => false);

/** Reads a file that Junro wrote. Use `app/read-text.ts` for a file that a person saved. */
export async function readIfPresent(file: string): Promise<string | undefined> {
  try {
    // Decoding the whole buffer is quicker: with an encoding, Node joins many strings, which parsing must copy.
    return (await readFile(file)).toString();
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined;
    return refuse({ kind: 'unreadable-file', file, detail: (error as Error).message });
  }
}
