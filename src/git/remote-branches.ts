import { randomUUID } from 'node:crypto';
import { refuse } from '../core/refusal';
import { supervise } from '../process/supervise';
import { tryGit } from './git';

/** For a slow pre-push hook, or a sign-in window that nobody is there to answer. */
const TIME_LIMIT_MS = 15 * 60_000;
const LINES_KEPT = 40;

interface Answer {
  ok: boolean;
  stdout: string[];
  /** The end of all that it printed. */
  detail: string;
}

/** With the person's own settings, hooks and credentials, but with no terminal on which git or ssh could ask. */
async function withRemote(root: string, args: string[], signal: AbortSignal): Promise<Answer> {
  const [stdout, all]: [string[], string[]] = [[], []];
  const ending = await supervise(['git', '-C', root, ...args], {
    env: { LANGUAGE: 'en', GIT_TERMINAL_PROMPT: '0' },
    tag: `remote-${randomUUID()}`,
    signal,
    timeLimitMs: TIME_LIMIT_MS,
    onLine: (line, stream) => {
      if (stream === 'stdout') stdout.push(line);
      if (all.push(line.trimEnd()) > LINES_KEPT) all.shift();
    },
  });
  if (ending.kind === 'unstartable') refuse({ kind: 'git-missing' });
  const ok = ending.kind === 'exited' && ending.code === 0;
  if (!ok) signal.throwIfAborted();
  if (ending.kind === 'timed_out') all.push('[timed out]');
  return { ok, stdout, detail: all.join('\n').trim() };
}

export interface RemoteBranches {
  tips: Map<string, string>;
  defaultBranch?: string;
}

export async function listRemoteBranches(
  root: string,
  remote: string,
  signal: AbortSignal,
): Promise<RemoteBranches> {
  const args = ['ls-remote', '--symref', '--', remote, 'HEAD', 'refs/heads/*'];
  const { ok, stdout, detail } = await withRemote(root, args, signal);
  if (!ok) refuse({ kind: 'remote-unreachable', remote, detail });
  const listing = stdout.join('\n');
  const branches = [...listing.matchAll(/^([\da-f]+)\trefs\/heads\/(.+)$/gm)];
  return {
    tips: new Map(branches.map(([, tip = '', branch = '']) => [branch, tip])),
    defaultBranch: /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(listing)?.[1],
  };
}

/** Gets the commits of these branches, and moves no ref of the person's. */
export async function fetchCommits(
  root: string,
  remote: string,
  branches: string[],
  signal: AbortSignal,
): Promise<void> {
  if (branches.length === 0) return;
  const only = ['--refmap=', '--no-write-fetch-head', '--no-tags', '--no-prune', '--no-recurse-submodules'];
  const refs = branches.map((branch) => `refs/heads/${branch}`);
  const args = ['fetch', '--quiet', '--no-auto-gc', ...only, '--', remote, ...refs];
  const { ok, detail } = await withRemote(root, args, signal);
  if (!ok) refuse({ kind: 'remote-unreachable', remote, detail });
}

/**
 * Moves a remote's branch from `from`, where undefined means that it is not there yet, to `to`, which descends from it.
 * The lease makes git refuse if anyone has moved, made or deleted the branch since.
 */
export async function pushBranch(
  root: string,
  { remote, branch, from, to }: { remote: string; branch: string; from?: string; to: string },
  signal: AbortSignal,
): Promise<void> {
  const ref = `refs/heads/${branch}`;
  const flags = ['--porcelain', '--no-follow-tags', `--force-with-lease=${ref}:${from ?? ''}`];
  const { ok, stdout, detail } = await withRemote(
    root,
    ['push', ...flags, '--', remote, `${to}:${ref}`],
    signal,
  );
  if (ok) return;
  const moved =
    stdout.some((line) => /^!\t.*\t\[rejected\]/.test(line)) ||
    (await listRemoteBranches(root, remote, signal).then(
      ({ tips }) => ![from, to].includes(tips.get(branch)),
      () => false,
    ));
  refuse(moved ? { kind: 'branch-moved', branch } : { kind: 'push-refused', remote, branch, detail });
}

/** The name on its remote of the branch that a local one follows. */
export async function followedBranch(root: string, branch: string): Promise<string | undefined> {
  const { stdout } = await tryGit(root, ['config', `branch.${branch}.merge`]);
  return stdout.trim().replace(/^refs\/heads\//, '') || undefined;
}
