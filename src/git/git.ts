import { setTimeout as sleep } from 'node:timers/promises';
import { refuse } from '../core/refusal';
import { capture, type Captured } from '../process/spawn';

/** A folder, or a worktree that is named outright: git must never go looking for one and find the person's. */
export type Where = string | { folder: string; gitDir: string };

export interface GitOptions {
  input?: string;
  /** The repository's hooks run only where the person would expect them: on a commit, and in their checkout. */
  hooks?: boolean;
}

const SETTINGS = [
  'core.quotePath=false',
  'gc.auto=0',
  'maintenance.auto=false',
  'rerere.enabled=false',
  'core.longpaths=true',
];
const ENVIRONMENT = { LANGUAGE: 'en', GIT_TERMINAL_PROMPT: '0', GIT_OPTIONAL_LOCKS: '0' };
/** Parallel runs meet each other's locks and half-made worktrees. */
const PASSING = /Unable to create '.*\.lock'|failed to read .*commondir|[Ii]nvalid path '.*worktrees/;
/** For a hook or a signing prompt that nobody is there to answer. */
const TIME_LIMIT_MS = 15 * 60_000;

export async function tryGit(
  where: Where,
  args: string[],
  options: GitOptions = {},
  tries = 8,
): Promise<Captured> {
  const settings = options.hooks ? SETTINGS : [...SETTINGS, 'core.hooksPath=/dev/null'];
  const place =
    typeof where === 'string'
      ? ['-C', where]
      : ['-C', where.folder, `--git-dir=${where.gitDir}`, `--work-tree=${where.folder}`];
  const argv = ['git', ...place, ...settings.flatMap((setting) => ['-c', setting]), ...args];
  const result = await capture(argv, {
    env: ENVIRONMENT,
    input: options.input,
    timeout: TIME_LIMIT_MS,
  }).catch(() => refuse({ kind: 'git-missing' }));
  if (result.code === 0 || tries === 1 || !PASSING.test(result.stderr)) return result;
  await sleep(50 + Math.random() * 100);
  return tryGit(where, args, options, tries - 1);
}

/** Its output without the final newline. A failure is a refusal that quotes git. */
export async function git(where: Where, args: string[], options?: GitOptions): Promise<string> {
  const { code, stdout, stderr } = await tryGit(where, args, options);
  if (code !== 0) refuse({ kind: 'git-failed', command: `git ${args[0]}`, detail: stderr.trim() });
  return stdout.replace(/\n$/, '');
}

/** For commands given `-z`. */
export async function gitList(where: Where, args: string[], options?: GitOptions): Promise<string[]> {
  return (await git(where, args, options)).split('\0').filter(Boolean);
}

export async function resolve(where: Where, revision: string): Promise<string | undefined> {
  const { code, stdout } = await tryGit(where, ['rev-parse', '--verify', '--quiet', revision]);
  return code === 0 ? stdout.trim() : undefined;
}

export async function isAncestor(where: Where, older: string, newer: string): Promise<boolean> {
  return older === newer || (await tryGit(where, ['merge-base', '--is-ancestor', older, newer])).code === 0;
}

export const conflictedFiles = (where: Where): Promise<string[]> =>
  gitList(where, ['diff', '--name-only', '--diff-filter=U', '-z']);
