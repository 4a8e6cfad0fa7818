import { readFile, stat } from 'node:fs/promises';
import { refuse } from '../core/refusal';
import { codeOf } from './lock';

export const exists = (path: string): Promise<boolean> => stat(path).then(Boolean, () => false);

/** A file that Junro wrote. For one that a person saved, there is `app/read-text.ts`. */
export async function readIfPresent(file: string): Promise<string | undefined> {
  try {
    // Decoded in one piece: asked for text, Node joins many, which a big board's parse must then copy.
    return (await readFile(file)).toString();
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined;
    return refuse({ kind: 'unreadable-file', file, detail: (error as Error).message });
  }
}
