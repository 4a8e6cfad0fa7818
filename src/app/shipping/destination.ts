import type { Board } from '../../core/board/board';
import type { Pull } from '../../core/board/pull';
import { refuse } from '../../core/refusal';
import { currentBranch } from '../../git/checkout';
import { isAncestor } from '../../git/git';
import {
  fetchCommits,
  followedBranch,
  listRemoteBranches,
  type RemoteBranches,
} from '../../git/remote-branches';
import { findPullRequest, type PullRequest } from '../../github/pulls';
import { findRemotes, type Remotes } from '../../github/remotes';
import { wasMerged } from './was-merged';

/** The remotes as they are now. Finding that out moves no ref, and does not change the board. */
export interface Destination {
  remotes: Remotes;
  /** The branches of the two remotes. */
  bases: RemoteBranches;
  pushed: RemoteBranches;
  /** The base of a new pull request. */
  base: string;
  /** The board's, brought up to date. */
  pulls: Pull[];
  /** What GitHub says of the open ones, by branch. */
  onGitHub: Map<string, PullRequest>;
}

export async function findDestination(
  root: string,
  board: Board,
  wanted: string | undefined,
  signal: AbortSignal,
): Promise<Destination> {
  const remotes = (await findRemotes(root)) ?? refuse({ kind: 'no-remote' });
  const bases = await listRemoteBranches(root, remotes.base, signal);
  const pushed = remotes.push === remotes.base ? bases : await listRemoteBranches(root, remotes.push, signal);
  const names = wanted
    ? [wanted, wanted.replace(`${remotes.base}/`, '')]
    : [...(await ownBranches(root, board)), bases.defaultBranch ?? 'main'];
  const base =
    names.find((name) => bases.tips.has(name)) ??
    refuse({ kind: 'unknown-base', remote: remotes.base, base: names[0] ?? '' });

  const open = (board.pulls ?? []).filter(({ state, remote }) => state === 'open' && remote === remotes.push);
  const onGitHub = new Map<string, PullRequest>();
  for (const pull of open) {
    const head = pushed.tips.get(pull.branch) ?? pull.head;
    const found =
      head &&
      typeof remotes.github !== 'string' &&
      (await findPullRequest(remotes.github, { ...pull, head }));
    if (found) onGitHub.set(pull.branch, found);
  }
  const fetch = (remote: string, { tips }: RemoteBranches, branches: (string | undefined)[]): Promise<void> =>
    fetchCommits(
      root,
      remote,
      [...new Set(branches.flatMap((name) => (name && tips.has(name) ? name : [])))],
      signal,
    );
  const theirBases = [...open, ...onGitHub.values()].map((pull) => pull.base);
  await fetch(remotes.base, bases, [base, bases.defaultBranch, ...theirBases]);
  await fetch(
    remotes.push,
    pushed,
    open.map(({ branch }) => branch),
  );

  const destination = { remotes, bases, pushed, base, onGitHub, pulls: [] as Pull[] };
  for (const pull of board.pulls ?? []) {
    const now = open.includes(pull) ? await brought(root, destination, pull) : pull;
    if (now) destination.pulls.push(now);
  }
  return destination;
}

/** What the remote may call the branch that the landed work is based on. */
async function ownBranches(root: string, { base }: Board): Promise<string[]> {
  const branch = base?.branch ?? (await currentBranch(root));
  return branch ? [(await followedBranch(root, branch)) ?? branch, branch] : [];
}

/** An open pull request as it stands now. Undefined if its first push never arrived. */
async function brought(
  root: string,
  { bases, pushed, onGitHub }: Destination,
  recorded: Pull,
): Promise<Pull | undefined> {
  const tip = pushed.tips.get(recorded.branch);
  const { pushing, ...before } = recorded;
  // A process that was killed while it pushed has left only what it meant to record.
  const arrived = pushing && tip && (await isAncestor(root, pushing.head, tip));
  const pull = arrived ? { ...before, ...pushing } : before;
  if (!pull.head) return undefined;
  const found = onGitHub.get(pull.branch);
  if (found) return { ...pull, number: found.number, url: found.url, state: found.state, base: found.base };
  const base = bases.tips.get(pull.base);
  const isMerged = base && (await wasMerged(root, tip ?? pull.head, base));
  return { ...pull, state: isMerged ? 'merged' : tip && base ? 'open' : 'closed' };
}
