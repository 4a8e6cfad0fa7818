import { cardOf } from '../../core/board/board';
import { refuse } from '../../core/refusal';
import type { Change } from '../../core/review/check-tampering';
import { baseRef, branchRef } from '../../git/card-refs';
import { CardWorktree } from '../../git/card-worktree';
import { changesBetween, fileAt } from '../../git/diff';
import { git, resolve } from '../../git/git';
import type { Project } from '../project';

/** `from` and `to` are commits or trees. */
export interface Diff {
  from: string;
  to: string;
  changes: Change[];
}

/** What a card changed: the commit of `runId` if that run landed, else the work waiting in its worktree. */
export async function diffOfCard(project: Project, id: string, runId?: string): Promise<Diff> {
  if (!project.git) refuse({ kind: 'needs-git' });
  const card = cardOf(await project.store.read(), id);
  const run = card.runs.find((each) => each.id === runId) ?? card.runs.at(-1);
  if (run?.commit && run.outcome === 'landed') {
    const [from, to] = [`${run.commit}^`, run.commit];
    return { from, to, changes: await changesBetween(project.root, from, to) };
  }
  if (card.status === 'running') refuse({ kind: 'still-running', id: card.id });
  return (await keptWork(project, card.id)) ?? refuse({ kind: 'nothing-to-review', id: card.id });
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
  git(project.root, ['diff', '--no-color', '--no-ext-diff', from, to]);
