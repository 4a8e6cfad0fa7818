import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';

export function homeFile(moved: string | undefined, folder: string, file: string): string {
  return join(moved || join(homedir(), folder), file);
}

export function readIfThere(file: string): Promise<string> {
  return readFile(file, 'utf8').catch(() => '');
}
