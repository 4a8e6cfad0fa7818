import { refuse } from '../../core/refusal';
import type { Cause, CheckResult } from '../../core/run/run';
import { passingPrefix } from '../../core/run/train';
import type { LeftBehind } from '../../core/shipping/refusal';
import { git, isAncestor } from '../../git/git';
import { cardsIn, commitsIn } from '../../git/history';
import { carry, draftCommit, mergeCommits, newCommit } from '../../git/merge';
import { revert } from '../../git/revert';
import { checkCommit } from '../checking/checks';
import type { CommandContext } from '../checking/commands';
import type { Step } from './steps';

export interface RemoteBranch {
  /** As in `origin/main`. */
  name: string;
  tip: string;
}

/** Where steps are carried: onto the pull request's branch once there is one, and until then onto its base. */
export interface Ground {
  base: RemoteBranch;
  branch?: RemoteBranch;
  /** The cards whose work is there, or is being carried. */
  holds: string[];
}

export interface Series {
  /** The commit under the first of `commits`. */
  start: string;
  /** A step whose change is there already has none. */
  commits: { step: Step; commit: string }[];
  head: string;
}

interface Stuck {
  step: Step;
  cause: Cause;
}

/** Makes the commits among git's objects. Only each step's own change is carried, never what it was built on. */
export async function carrySteps(root: string, ground: Ground, steps: Step[]): Promise<Series> {
  const { base, branch = base } = ground;
  const series = await carryOnto(root, branch.tip, steps);
  if ('head' in series) return series;
  // The work may have been built on a newer base than the branch has.
  if (!(await isAncestor(root, base.tip, branch.tip))) {
    const { tree, conflicts } = await mergeCommits(root, branch.tip, base.tip);
    const message = `Merge ${base.name} into ${branch.name}`;
    const merge = conflicts.length === 0 && (await newCommit(root, tree, [branch.tip, base.tip], message));
    const again = merge && (await carryOnto(root, merge, steps));
    if (again && 'head' in again) return again;
  }
  return refuseStep(root, ground, steps, series);
}

async function carryOnto(root: string, start: string, steps: Step[]): Promise<Series | Stuck> {
  const series: Series = { start, commits: [], head: start };
  for (const step of steps) {
    const carried = await (step.undoes
      ? revert(root, step.commit, series.head, { card: step.card.id, named: false })
      : carry(root, step.commit, series.head));
    if ('conflicts' in carried) return { step, cause: { kind: 'conflict', files: carried.conflicts } };
    if (carried.empty) continue;
    series.commits.push({ step, commit: carried.commit });
    series.head = carried.commit;
  }
  return series;
}

export interface Verdict {
  checks: CheckResult[];
  /** The branch conflicts with its base, and so was checked without it. */
  conflicts: boolean;
}

/**
 * Checks what merging the series would give. A failure is traced to the first card that brings it. One that is there
 * without the series is let through only with `despiteBase`.
 */
export async function checkSeries(
  context: CommandContext,
  ground: Ground,
  { start, commits, head }: Series,
  despiteBase: boolean,
): Promise<Verdict> {
  const { root } = context.project;
  const { base, branch = base } = ground;
  const merged = async (commit: string): Promise<string | undefined> => {
    if (await isAncestor(root, base.tip, commit)) return commit;
    const { tree, conflicts } = await mergeCommits(root, commit, base.tip);
    return conflicts.length > 0 ? undefined : draftCommit(root, tree, commit);
  };
  const failuresOf = async (commit: string): Promise<Cause[]> =>
    (await checkCommit(context, (await merged(commit)) ?? commit, 'base')).failures;

  const whole = await merged(head);
  const { checks, failures } = await checkCommit(context, whole ?? head);
  const before = failures.length > 0 ? await failuresOf(start) : [];
  const cause = failures.find(({ command }) => !before.some((old) => old.command === command));
  if (!cause) {
    const [old] = failures;
    if (old && !despiteBase) refuse({ kind: 'base-fails', onto: branch.name, cause: old });
    return { checks, conflicts: !whole };
  }
  const good = await passingPrefix(commits.length, async (count) => {
    if (count === commits.length) return false;
    const found = await failuresOf(commits[count - 1]?.commit ?? head);
    return !found.some(({ command }) => command === cause.command);
  });
  const steps = commits.map(({ step }) => step);
  const step = commits[good]?.step ?? refuse({ kind: 'base-fails', onto: branch.name, cause });
  return refuseStep(root, ground, steps, { step, cause });
}

async function refuseStep(
  root: string,
  ground: Ground,
  steps: Step[],
  { step, cause }: Stuck,
): Promise<never> {
  return refuse({
    kind: 'cannot-ship',
    id: step.card.id,
    onto: (ground.branch ?? ground.base).name,
    cause,
    shipping: [...new Set(steps.map(({ card }) => card.id))],
    behind: await leftBehind(root, ground, step, cause.files),
  });
}

const COMMITS_NAMED = 3;

/** What the step was built on, in these files if there are any, that does not come with it. */
async function leftBehind(
  root: string,
  { base, branch = base, holds }: Ground,
  { commit }: Step,
  files?: string[],
): Promise<LeftBehind> {
  const under = await commitsIn(root, ['--no-merges', `${commit}^`, `^${base.tip}`, `^${branch.tip}`], files);
  const own = under.filter(({ trailers }) => trailers.length === 0).slice(-COMMITS_NAMED);
  return {
    cards: cardsIn(under).filter((id) => !holds.includes(id)),
    commits: await Promise.all(own.map(({ id }) => git(root, ['log', '-1', '--format=%h %s', id]))),
  };
}
