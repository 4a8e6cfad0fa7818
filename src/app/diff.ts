import { cardOf } from '../core/board/board';
import { refuse } from '../core/refusal';
import type { Change } from '../core/run/check-tampering';
import { CardWorktree } from '../git/card-worktree';
import { changesBetween, fileAt } from '../git/diff';
import { git } from '../git/git';
import type { Project } from './project';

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
  const between = async (from: string, to: string): Promise<Diff> => ({
    from,
    to,
    changes: await changesBetween(project.root, from, to),
  });
  if (run?.commit && run.outcome === 'landed') return between(`${run.commit}^`, run.commit);
  if (card.status === 'running') refuse({ kind: 'still-running', id: card.id });
  const worktree =
    (await CardWorktree.find(project.root, card.id)) ?? refuse({ kind: 'nothing-to-review', id: card.id });
  return between(await worktree.base(), await worktree.snapshot());
}

/** One side of a changed file. Empty where the file does not exist. */
export const textAt = (project: Project, revision: string, path: string): Promise<string> =>
  fileAt(project.root, revision, path);

export const patchOf = (project: Project, { from, to }: Diff): Promise<string> =>
  git(project.root, ['diff', '--no-color', '--no-ext-diff', from, to]);
