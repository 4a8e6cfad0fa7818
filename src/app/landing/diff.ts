import { cardOf } from '../../core/board/board';
import { refuse } from '../../core/refusal';
import type { Change } from '../../core/review/check-tampering';
import { landedRuns, type Run } from '../../core/run/run';
import { baseRef, branchRef } from '../../git/card-refs';
import { CardWorktree } from '../../git/card-worktree';
import { changesBetween, fileAt } from '../../git/diff';
import { git, resolve } from '../../git/git';
import { applyChange } from '../../git/merge';
import type { Project } from '../project';

/** `from` and `to` are commits or trees. */
export interface Diff {
  from: string;
  to: string;
  changes: Change[];
}

/** What a card changed: the commit of `runId` if that run landed, the work waiting in its worktree, or all that it landed. */
export async function diffOfCard(project: Project, id: string, runId?: string): Promise<Diff> {
  if (!project.git) refuse({ kind: 'needs-git' });
  const card = cardOf(await project.store.read(), id);
  const run = card.runs.find((each) => each.id === runId);
  if (run?.commit && run.outcome === 'landed') return landedDiff(project, [run]);
  if (card.status === 'running') refuse({ kind: 'still-running', id: card.id });
  const landed = landedRuns(card).filter(({ commit }) => commit);
  const kept =
    landed.at(-1) === card.runs.at(-1) && landed.length > 0 ? undefined : await keptWork(project, card.id);
  if (landed.length > 0 && !kept?.changes.length) return landedDiff(project, landed);
  return kept ?? refuse({ kind: 'nothing-to-review', id: card.id });
}

/** The commits of these runs as one change, without what other cards landed in between. */
export async function landedDiff({ root }: Project, runs: Run[]): Promise<Diff> {
  const [first = '', ...later] = runs.flatMap(({ commit }) => commit ?? []);
  const from = `${first}^`;
  let to = first;
  for (const commit of later) {
    const { tree, conflicts } = await applyChange(root, `${commit}^`, commit, to);
    // Where it changed what another card wrote, the two cannot be told apart.
    to = conflicts.length > 0 ? commit : tree;
  }
  return { from, to, changes: await changesBetween(root, from, to) };
}

/** The work that a card's runs left: in its worktree or, if that folder is gone, on its branch. */
export async function keptWork({ root }: Project, id: string): Promise<Diff | undefined> {
  const from = await resolve(root, baseRef(id));
  if (!from) return undefined;
  const to = (await (await CardWorktree.find(root, id))?.snapshot()) ?? (await resolve(root, branchRef(id)));
  return to ? { from, to, changes: await changesBetween(root, from, to) } : undefined;
}

/** One side of a changed file. Empty where the file does not exist. */
export const textAt = (project: Project, revision: string, path: string): Promise<string> =>
  fileAt(project.root, revision, path);

export const patchOf = (project: Project, { from, to }: Pick<Diff, 'from' | 'to'>): Promise<string> =>
  git(project.root, ['diff', '--no-color', '--no-ext-diff', '--src-prefix=a/', '--dst-prefix=b/', from, to]);
