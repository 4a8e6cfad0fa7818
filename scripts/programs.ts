import { execFile } from 'node:child_process';
import { accessSync, constants } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import spawn from 'cross-spawn';

export const PROJECT_ROOT = resolve(__dirname, '..');
export const VSIX = join(PROJECT_ROOT, 'junro.vsix');

const SUFFIXES = process.platform === 'win32' ? ['.exe', '.cmd'] : [''];

/** The full path of the first of `names` that is on PATH. */
export function findProgram(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return names
    .flatMap((name) => folders.flatMap((folder) => SUFFIXES.map((suffix) => join(folder, name + suffix))))
    .find(isExecutable);
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** Says nothing unless the program fails; then the error holds what it wrote. */
export const runQuietly = promisify(execFile);

/** Runs a program in this terminal, and throws when it fails. */
export function runVisibly(program: string, args: string[], cwd = PROJECT_ROOT): void {
  const { error, status } = spawn.sync(program, args, { cwd, stdio: 'inherit' });
  if (error) throw error;
  if (status !== 0) throw new Error(`${[program, ...args].join(' ')} failed.`);
}
