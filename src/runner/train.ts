import { checkCommit } from '../app/checking/checks';
import { type Base, currentBase } from '../app/landing/base';
import { withLandingLock } from '../app/landing/landing-lock';
import type { Board } from '../core/board/board';
import { type CheckResult, type Ticket, withRetriesOf } from '../core/run/run';
import { landingQueue, passingPrefix, showPlaces, type Waiting } from '../core/run/train';
import { hasLanded, moveLanded } from '../git/landed';
import { carry } from '../git/merge';
import type { Job } from './job';

interface Stacked {
  runId: string;
  commit: string;
}

/**
 * Stacks the runs' commits on the base, and lands as many from the front as pass the checks together. One that
 * conflicts or fails is left to take a turn alone, which tells its author why. The rest wait for the next train.
 */
export async function runTrain(job: Job, train: Waiting[], base: Base): Promise<void> {
  const { root, store } = job.project;
  const stack: Stacked[] = [];
  const [landed, alone]: [string[], string[]] = [[], []];
  for (const { run, ticket } of train) {
    // The runner of an earlier train may have died just after landing it.
    if (run.commit && (await hasLanded(root, run.commit))) {
      landed.push(run.id);
      continue;
    }
    const carried = await carry(root, ticket.commit, stack.at(-1)?.commit ?? base.commit);
    if ('conflicts' in carried) alone.push(run.id);
    else stack.push({ runId: run.id, commit: carried.commit });
  }
  await store.update((board) => showPlaces(board, idsOf(stack)));

  let passed: CheckResult[] = [];
  const count = await passingPrefix(stack.length, async (length) => {
    const cards = train
      .filter(({ run }) => idsOf(stack.slice(0, length)).includes(run.id))
      .map(({ card }) => card);
    job.log({ type: 'train', cards });
    const { checks, failures } = await checkCommit(job, stack[length - 1]?.commit ?? '');
    if (failures.length === 0) passed = checks;
    return failures.length === 0;
  });
  const passing = stack.slice(0, count);
  if (await landTogether(job, passing, base, passed)) {
    landed.push(...idsOf(passing));
    alone.push(...idsOf(stack.slice(count, count + 1)));
  }
  await store.update((board) => {
    markTickets(board, alone, { alone: true });
    markTickets(board, landed, { landed: true });
    showPlaces(board, []);
  });
}

const idsOf = (stack: Stacked[]): string[] => stack.map(({ runId }) => runId);

function markTickets(board: Board, runIds: string[], marks: Partial<Ticket>): void {
  for (const { run, ticket } of landingQueue(board))
    if (runIds.includes(run.id)) Object.assign(ticket, marks);
}

/** False if the base has moved, or one of the runs has been stopped. Nothing has landed then. */
async function landTogether(job: Job, stack: Stacked[], base: Base, passed: CheckResult[]): Promise<boolean> {
  const { project } = job;
  const top = stack.at(-1);
  if (!top) return true;
  const now = await currentBase(job, true);
  if (now.commit !== base.commit) return false;
  return withLandingLock(project, async () => {
    const allAboard = await project.store.update((board) => {
      const runs = new Map(landingQueue(board).map(({ run }) => [run.id, run]));
      if (!stack.every(({ runId }) => runs.get(runId)?.holder?.runner)) return false;
      // After a crash, each run is judged by whether its commit is on the branch.
      for (const { runId, commit } of stack) {
        const run = runs.get(runId);
        if (run) Object.assign(run, { commit, checks: run.checks && withRetriesOf(passed, run.checks) });
      }
      return true;
    });
    job.signal.throwIfAborted();
    return allAboard && moveLanded(project.root, now.landed, top.commit);
  });
}
