import { execFile } from 'node:child_process';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import spawn from 'cross-spawn';
import { findProgram } from '../src/process/find-program';

export const PROJECT_ROOT = resolve(__dirname, '..');
export const VSIX = join(PROJECT_ROOT, 'junro.vsix');

/** The full path of the first of `names` that is on PATH. */
export async function firstOnPath(...names: string[]): Promise<string | undefined> {
  return (await Promise.all(names.map((name) => findProgram(name, PROJECT_ROOT)))).find(Boolean);
}

/** Says nothing unless the program fails; then the error holds what it wrote. */
export const runQuietly = promisify(execFile);

/** Runs a program in this terminal, and throws when it fails. */
export function runVisibly(program: string, args: string[], cwd = PROJECT_ROOT): void {
  const { error, status } = spawn.sync(program, args, { cwd, stdio: 'inherit' });
  if (error) throw error;
  if (status !== 0) throw new Error(`${[program, ...args].join(' ')} failed.`);
}
