import { statSync } from 'node:fs';
import { access, constants, stat } from 'node:fs/promises';
import { basename, delimiter, resolve } from 'node:path';
import { platform } from './platform';
import type { Platform } from './platform/platform';

/** Finds the file that would run if `program` were started in `cwd`. */
export async function findProgram(program: string, cwd: string): Promise<string | undefined> {
  for (const file of candidates(program, cwd, platform)) if (await isProgram(file)) return file;
  return undefined;
}

/** The same, for a system on which any file with the right ending is a program. */
export const findProgramSync = (program: string, cwd: string, system: Platform): string | undefined =>
  candidates(program, cwd, system).find(isFile);

function candidates(program: string, cwd: string, system: Platform): string[] {
  const folders = basename(program) === program ? (process.env.PATH ?? '').split(delimiter) : ['.'];
  const endings = system.programEndings(process.env);
  return folders.flatMap((folder) =>
    endings.map((ending) => resolve(cwd, folder.replaceAll('"', ''), program + ending)),
  );
}

async function isProgram(file: string): Promise<boolean> {
  try {
    await access(file, constants.X_OK);
    return (await stat(file)).isFile();
  } catch {
    return false;
  }
}

function isFile(file: string): boolean {
  try {
    return statSync(file, { throwIfNoEntry: false })?.isFile() ?? false;
  } catch {
    return false;
  }
}
