import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { type Board, cardsById } from '../../core/board/board';
import type { Card } from '../../core/board/card';
import { isFinished } from '../../core/board/groups';
import { liveRuns } from '../../core/run/lifecycle';
import { hasRunner } from '../../core/run/run';
import { baseRef, branchRef, cardsWithBranches } from '../../git/card-refs';
import { removeCardWorktree } from '../../git/card-folder';
import { CardWorktree } from '../../git/card-worktree';
import { pathsBetween } from '../../git/diff';
import { resolve } from '../../git/git';
import { keepFile } from '../../git/kept';
import { hasLanded } from '../../git/landed';
import { listScratch, removeWorktree } from '../../git/worktrees';
import { identify } from '../../process/identity';
import { withLock } from '../../process/lock';
import { forgetClosedWindows } from '../attention/notices';
import { removeCheckFolders } from '../checking/check-folder';
import { lockFolder } from '../checking/commands';
import { pruneSetups } from '../checking/saved-setups';
import type { Project } from '../project';
import { runFile, runsFolder } from './run-files';

const LOGS_KEPT = 200;
const NEVER = new AbortController().signal;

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
  const byId = cardsById(board);
  const over = branches.filter((id) => isOver(byId.get(id)));
  if (over.length > 0)
    await withLock(lockFolder(project, 'sweep'), NEVER, async () => {
      // The runners of a train end together, and the first to get here sweeps for all of them.
      const left = await cardsWithBranches(project.root);
      for (const id of over.filter((each) => left.includes(each)))
        await sweepCard(project, id, byId.get(id)).catch(leave);
    }).catch(leave);
  await pruneSetups(project).catch(leave);
  if (!liveRuns(board).some(({ run }) => run.edits && hasRunner(run)))
    await removeCheckFolders(project).catch(leave);
  for (const { folder, owner } of await listScratch(project.root))
    if (!(await identify(owner))) await removeWorktree(project.root, folder).catch(leave);
}

const isOver = (card?: Card): boolean => !card || isFinished(card);

/** Removes a finished card's worktree and branch once all that was written there is in a commit, or has been moved out. */
async function sweepCard(project: Project, id: string, card?: Card): Promise<void> {
  const { root, store } = project;
  const worktree = await CardWorktree.find(root, id);
  const saved = card?.runs.findLast(({ outcome, setAside }) => outcome === 'landed' && !setAside)?.saved;
  await worktree?.markLanded(saved);
  const [base, head] = await Promise.all([resolve(root, baseRef(id)), resolve(root, branchRef(id))]);
  if (!base || !head || (head !== base && head !== saved && !(await hasLanded(root, head)))) return;
  if (worktree) {
    const tree = await worktree.snapshot();
    if ((await pathsBetween(root, head, tree)).length > 0 || (await worktree.nestedRepositories()).length > 0)
      return;
    await worktree.leftAside(tree);
    for (const path of await worktree.unsavedFiles())
      await keepFile(worktree.folder, path, worktree.keptFolder);
  }
  if (isOver((await store.read()).cards.find((each) => each.id === id))) await removeCardWorktree(root, id);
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
