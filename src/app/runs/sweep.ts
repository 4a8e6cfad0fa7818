import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Board } from '../../core/board/board';
import { isFinished } from '../../core/board/groups';
import { baseRef, branchRef, cardsWithBranches } from '../../git/card-refs';
import { CardWorktree, removeCardWorktree } from '../../git/card-worktree';
import { changesBetween } from '../../git/diff';
import { resolve } from '../../git/git';
import { hasLanded } from '../../git/landed';
import { listScratch, removeWorktree } from '../../git/worktrees';
import { identify } from '../../process/identity';
import { forgetClosedWindows } from '../attention/notices';
import type { Project } from '../project';
import { runFile, runsFolder } from './run-files';

const LOGS_KEPT = 200;

/** Clears away what nothing needs any more, including what a killed process left. Never unlanded work. */
export async function sweep(project: Project): Promise<void> {
  // Listed before the board is read, so that nothing made in between looks ownerless.
  const runIds = await readdir(runsFolder(project)).catch(() => []);
  const branches = project.git ? await cardsWithBranches(project.root) : [];
  const board = await project.store.read();
  // Another process may be sweeping too, and Windows may hold a file open. In any doubt, a thing stays.
  const leave = (): void => undefined;
  await sweepRunFiles(project, board, runIds).catch(leave);
  await forgetClosedWindows(project).catch(leave);
  for (const id of branches.filter((each) => isOver(board, each))) await sweepCard(project, id).catch(leave);
  for (const { folder, owner } of await listScratch(project.root))
    if (!(await identify(owner))) await removeWorktree(project.root, folder).catch(leave);
}

function isOver(board: Board, id: string): boolean {
  const card = board.cards.find((each) => each.id === id);
  return !card || isFinished(card);
}

async function sweepCard(project: Project, id: string): Promise<void> {
  const { root, store } = project;
  const [base, head] = await Promise.all([resolve(root, baseRef(id)), resolve(root, branchRef(id))]);
  if (!base || !head || (head !== base && !(await hasLanded(root, head)))) return;
  const worktree = await CardWorktree.find(root, id);
  if (worktree && (await changesBetween(root, head, await worktree.snapshot())).length > 0) return;
  if ((await worktree?.nestedRepositories())?.length) return;
  if (isOver(await store.read(), id)) await removeCardWorktree(root, id);
}

/** A run's brief and report last as long as the board lists the run. Only the newest runs keep their logs. */
async function sweepRunFiles(project: Project, board: Board, onDisk: string[]): Promise<void> {
  const runs = board.cards.flatMap((card) => card.runs);
  const listed = new Set(runs.map(({ id }) => id));
  const present = new Set(onDisk);
  const ended = runs
    .filter(({ id, endedAt }) => endedAt && present.has(id))
    .sort((a, b) => (b.endedAt ?? 0) - (a.endedAt ?? 0));
  const paths = [
    ...onDisk.filter((id) => !listed.has(id)).map((id) => join(runsFolder(project), id)),
    ...ended
      .slice(LOGS_KEPT, LOGS_KEPT * 2)
      .flatMap(({ id }) => [runFile(project, id, 'log.jsonl'), runFile(project, id, 'scratch')]),
  ];
  await Promise.all(paths.map((path) => rm(path, { recursive: true, force: true })));
}
