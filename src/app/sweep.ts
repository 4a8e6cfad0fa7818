import { readdir, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { type Board, cardsById } from '../core/board/board';
import { isFinished } from '../core/board/groups';
import { cardFolder, CardWorktree, removeCardWorktree } from '../git/card-worktree';
import { resolve } from '../git/git';
import { hasLanded } from '../git/landed';
import { listWorktrees, removeWorktree, scratchOwner } from '../git/worktrees';
import { identify } from '../process/identity';
import type { Project } from './project';
import { runFile, runsFolder } from './run-files';

const LOGS_KEPT = 200;

/** Clears away what nothing needs any more, including what a killed process left. Never unlanded work. */
export async function sweep(project: Project): Promise<void> {
  // Listed before the board is read, so that nothing made in between looks ownerless.
  const runIds = await readdir(runsFolder(project)).catch(() => []);
  const worktrees = project.git ? await listWorktrees(project.root) : [];
  const board = await project.store.read();
  await sweepRunFiles(project, board, runIds);
  const byId = cardsById(board);
  for (const { folder } of worktrees) {
    const owner = scratchOwner(folder);
    const id = basename(folder).replace('junro-', '');
    if (owner) {
      if (!(await identify(owner))) await removeWorktree(project.root, folder);
    } else if (folder === cardFolder(project.root, id) && (!byId.has(id) || isFinished(byId.get(id)))) {
      // Another process may be sweeping the same worktree. In any doubt, it stays.
      if (await holdsNothing(project, id).catch(() => false)) await removeCardWorktree(project.root, id);
    }
  }
}

async function holdsNothing({ root }: Project, id: string): Promise<boolean> {
  const worktree = await CardWorktree.find(root, id);
  if (!worktree) return false;
  const head = await worktree.head();
  const unchanged = (await worktree.snapshot()) === (await resolve(root, `${head}^{tree}`));
  return unchanged && (head === (await worktree.base()) || (await hasLanded(root, head)));
}

/** A run's brief and report last as long as the board lists the run. Only the newest runs keep their logs. */
async function sweepRunFiles(project: Project, board: Board, onDisk: string[]): Promise<void> {
  const runs = board.cards.flatMap((card) => card.runs);
  const listed = new Set(runs.map(({ id }) => id));
  const ended = runs.filter(({ endedAt }) => endedAt).sort((a, b) => (b.endedAt ?? 0) - (a.endedAt ?? 0));
  const paths = [
    ...onDisk.filter((id) => !listed.has(id)).map((id) => join(runsFolder(project), id)),
    ...ended
      .slice(LOGS_KEPT, LOGS_KEPT * 2)
      .flatMap(({ id }) => [runFile(project, id, 'log.jsonl'), runFile(project, id, 'scratch')]),
  ];
  await Promise.all(paths.map((path) => rm(path, { recursive: true, force: true })));
}
