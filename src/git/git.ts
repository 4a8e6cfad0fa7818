import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { refuse } from '../core/refusal';
import { platform } from '../process/platform';
import { capture, type Captured, type Environment } from '../process/spawn';
import { isOlder } from '../process/version';
import { clearStaleLock } from './stale-lock';

/** A folder, or a worktree that is named outright: git must never go looking for one and find the person's. */
export type Where = string | { folder: string; gitDir: string };

export interface GitOptions {
  input?: string | Readable;
  /** Takes stdout, for one that is too large to collect. */
  output?: Writable;
  /** The repository's hooks run only where the person would expect them: on a commit, and in their checkout. */
  hooks?: boolean | { folder: string };
  env?: Environment;
  /** `latin1` gives each byte as one character. */
  encoding?: 'utf8' | 'latin1';
}

/** No setting of the person's may change what Junro reads from git, or make a command do more than it says. */
const SETTINGS = [
  'color.ui=false',
  'color.grep=false',
  'color.diff=false',
  'submodule.recurse=false',
  'log.showSignature=false',
  'i18n.logOutputEncoding=UTF-8',
  'grep.fullName=false',
  'diff.noprefix=false',
  'diff.relative=false',
  'core.quotePath=false',
  'gc.auto=0',
  'maintenance.auto=false',
  'rerere.enabled=false',
  'core.longpaths=true',
];
const ENVIRONMENT = { LANGUAGE: 'en', GIT_TERMINAL_PROMPT: '0', GIT_OPTIONAL_LOCKS: '0' };
/** Parallel runs meet each other's locks and half-made worktrees. */
const PASSING =
  /Unable to create '.*\.lock'|(failed to read|[Ii]nvalid path|could not create directory of) .*(worktrees|commondir)/;
/** For a hook or a signing prompt that nobody is there to answer. */
const TIME_LIMIT_MS = 15 * 60_000;

export async function tryGit(
  where: Where,
  args: string[],
  options: GitOptions = {},
  tries = 8,
): Promise<Captured> {
  const { hooks, input, output, encoding } = options;
  const settings =
    hooks === true ? SETTINGS : [...SETTINGS, `core.hooksPath=${hooks ? hooks.folder : platform.nowhere}`];
  const place =
    typeof where === 'string'
      ? ['-C', where]
      : ['-C', where.folder, `--git-dir=${where.gitDir}`, `--work-tree=${where.folder}`];
  const argv = ['git', ...place, ...settings.flatMap((setting) => ['-c', setting]), ...args];
  const result = await capture(argv, {
    env: { ...ENVIRONMENT, ...options.env },
    input,
    output,
    encoding,
    timeout: TIME_LIMIT_MS,
  }).catch(() => refuse({ kind: 'git-missing' }));
  // A signal gave git no chance to remove its lock.
  if (result.killed && typeof where !== 'string') await rm(join(where.gitDir, 'index.lock'), { force: true });
  if (result.code === 0 || tries === 1 || !PASSING.test(result.stderr)) return result;
  if (tries === 2) await clearStaleLock(result.stderr);
  await sleep(50 + Math.random() * 100);
  return tryGit(where, args, options, tries - 1);
}

/** Its output without the final newline. A failure is a refusal that quotes git. */
export async function git(where: Where, args: string[], options?: GitOptions): Promise<string> {
  const result = await tryGit(where, args, options);
  return result.code === 0 ? result.stdout.replace(/\n$/, '') : refuseFor(`git ${commandIn(args)}`, result);
}

const commandIn = (args: string[]): string | undefined =>
  args[0] === '-c' ? commandIn(args.slice(2)) : args[0];

export function refuseFor(command: string, { stdout, stderr, killed }: Captured): never {
  const detail = (stderr || stdout).trim() || (killed ? 'It was killed. The disk may be full.' : '');
  return refuse({ kind: 'git-failed', command, detail });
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

/** Whether the installed git is this release, such as `2.46`, or a later one. */
export async function isGitAtLeast(where: Where, release: string): Promise<boolean> {
  const version = (await git(where, ['--version'])).replace('git version ', '');
  return !isOlder(version, release);
}

export const folderOf = (where: Where): string => (typeof where === 'string' ? where : where.folder);

/** Paths for a command's stdin, and the flags that make it read them from there to the letter. */
export const FROM_STDIN = ['--pathspec-from-file=-', '--pathspec-file-nul'];
export const pathspecs = (paths: string[]): GitOptions => ({
  input: paths.map((path) => `:(literal)${path}`).join('\0'),
});
