import { isDeepStrictEqual } from 'node:util';
import { parseJson } from '../../agents/json-lines';
import type { Board } from '../../core/board/board';
import { endRun, findLiveRun, liveRuns } from '../../core/run/lifecycle';
import { hasRunner, Holder, type Run, type RunEnd } from '../../core/run/run';
import { CardWorktree } from '../../git/card-worktree';
import { hasLanded } from '../../git/landed';
import { identify, liveness } from '../../process/identity';
import { endTree } from '../../process/tree';
import { readIfPresent } from '../../store/read';
import { notifyPerson } from '../attention/notify';
import { withLandingLock } from '../landing/landing-lock';
import type { Project } from '../project';
import { runFile } from './run-files';

/** Ends the runs whose holder has died, and returns the board as it then stands. */
export async function recover(project: Project): Promise<Board> {
  const board = await project.store.read();
  const ended = await Promise.all(
    liveRuns(board).map(async ({ run }) => {
      if (!run.holder || (await liveness(run.holder)) !== 'dead') return false;
      const kind = hasRunner(run) ? 'runner-died' : 'client-gone';
      await endRunForHolder(project, run, { outcome: 'interrupted', cause: { kind } });
      return true;
    }),
  );
  if (!ended.includes(true)) return board;
  const now = await project.store.read();
  await notifyPerson(project, now);
  return now;
}

/** Ends a run in its holder's place, unless it has changed hands since it was read. Its work is kept. */
export async function endRunForHolder(project: Project, seen: Run, end: RunEnd): Promise<void> {
  const holder = await identify(process.pid);
  const find = (board: Board): Run | undefined => findLiveRun(board, seen.id)?.run;
  const run = await project.store.update((board) => {
    const now = find(board);
    return now && isDeepStrictEqual(now.holder, seen.holder) ? Object.assign(now, { holder }) : undefined;
  });
  if (!run) return;
  await endTree(run.id, await leaderOf(project, run.id));
  if (project.git && hasRunner(seen)) await unlockFolderOf(project, run.id);
  // Another run may be landing this one's commit at this moment.
  if (run.ticket) await withLandingLock(project, () => Promise.resolve());
  // Git, not the board, knows whether the runner got as far as landing.
  const landed = run.commit !== undefined && (await hasLanded(project.root, run.commit).catch(() => false));
  await project.store.update((board) => {
    if (find(board)) endRun(board, run.id, landed ? { outcome: 'landed' } : end, Date.now());
  });
}

/** A git that died with the runner has left its locks, which would stop the person's Diff and Accept. */
async function unlockFolderOf({ root, store }: Project, runId: string): Promise<void> {
  const live = findLiveRun(await store.read(), runId);
  // In a folder that the person holds, a lock may be that of a git which they are running.
  if (!live || live.run.mode === 'submitted') return;
  await CardWorktree.find(root, live.card.id)
    .then((worktree) => worktree?.unlock())
    .catch(() => undefined);
}

async function leaderOf(project: Project, runId: string): Promise<number | undefined> {
  const text = await readIfPresent(runFile(project, runId, 'child.json'));
  // A power cut can leave the file torn.
  const child = parseJson(Holder, text ?? '');
  return child && (await liveness(child)) === 'alive' ? child.pid : undefined;
}
