import type { Board } from '../board/board';
import { liveRunOf, liveRuns } from './lifecycle';
import type { Run, Ticket } from './run';

// Runs that wait to land form a queue on the board. The first has the turn, and lands the others with it as a train.

const LONGEST_TRAIN = 16;

export interface Waiting {
  card: string;
  run: Run;
  ticket: Ticket;
}

export function landingQueue(board: Board): Waiting[] {
  return liveRuns(board)
    .flatMap(({ card, run }) =>
      run.ticket && !run.ticket.landed ? { card: card.id, run, ticket: run.ticket } : [],
    )
    .sort((a, b) => a.ticket.number - b.ticket.number);
}

/** The turn is only a place in the queue, so it passes on however its run ends. */
export const hasTurn = (board: Board, runId: string): boolean => landingQueue(board)[0]?.run.id === runId;

export function joinQueue(board: Board, runId: string, commit: string): Run {
  const { run } = liveRunOf(board, runId);
  const last = landingQueue(board).at(-1);
  // Only a run's own turn knows which failing checks the person has excused.
  run.ticket = {
    commit,
    number: (last?.ticket.number ?? 0) + 1,
    waits: !!last,
    alone: run.mode === 'accepted',
  };
  showPlaces(board);
  return run;
}

/** Whether the train has room for a run that is being checked, and so may soon join the queue. */
export function expectsMore(board: Board): boolean {
  const train = trainOn(board);
  const isNear = ({ stage, step, ticket, engine }: Run): boolean =>
    !ticket && engine === train[0]?.run.engine && (step === 'checks' || stage === 'land');
  const hasRoom = !train[0]?.ticket.alone && train.length < LONGEST_TRAIN;
  return hasRoom && liveRuns(board).some(({ run }) => isNear(run));
}

/** The runs that the one with the turn takes along, itself first. Each is checked only where it was sent. */
export function trainOn(board: Board): Waiting[] {
  const queue = landingQueue(board);
  const [first] = queue;
  if (first?.ticket.alone) return [first];
  return queue
    .filter(({ run, ticket }) => !ticket.alone && run.engine === first?.run.engine)
    .slice(0, LONGEST_TRAIN);
}

/** `aboard` lists the runs that are being checked together. Without it, that stays as it is. */
export function showPlaces(board: Board, aboard?: string[]): void {
  const queue = landingQueue(board);
  for (const [index, { run, ticket }] of queue.entries()) {
    run.step = index === 0 ? 'landing' : 'queued';
    Object.assign(ticket, { place: index + 1, behind: queue[0]?.card });
    if (aboard) ticket.aboard = aboard.includes(run.id);
  }
}

/** How many commits from the front of a stack can land. It is checked once, and then halved until the fault is found. */
export async function passingPrefix(
  length: number,
  passes: (count: number) => Promise<boolean>,
): Promise<number> {
  if (length === 0 || (await passes(length))) return length;
  let [good, bad] = [0, length];
  while (bad - good > 1) {
    const middle = (good + bad) >> 1;
    if (await passes(middle)) good = middle;
    else bad = middle;
  }
  return good;
}
