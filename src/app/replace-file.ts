import { randomUUID } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { renameWhenFree } from '../process/busy-files';

/** By rename, so that no other process reads half of it. A file that already holds `content` is left alone. */
export async function replaceFile(file: string, content: string | Buffer, mode?: number): Promise<void> {
  const present = await readFile(file).catch(() => undefined);
  if (present?.equals(Buffer.from(content))) return;
  const draft = `${file}.${randomUUID()}`;
  await writeFile(draft, content, { mode });
  await renameWhenFree(draft, file);
}
