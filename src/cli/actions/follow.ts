import { loadWorkflows } from '../../app/config/workflows';
import type { Project } from '../../app/project';
import { batchOf, heldBackOf } from '../../app/runs/dispatch';
import { sendCards } from '../../app/runs/send';
import { withinSlots } from '../../app/runs/slots';
import { stopAutopilot, stopRun } from '../../app/runs/stop';
import { sweep } from '../../app/runs/sweep';
import { untilExited, waitUntil } from '../../app/runs/wait';
import { wordHeldBack } from '../../app/wording/board';
import { wordWait } from '../../app/wording/limit';
import { wordEnding, wordRunState, wordStep } from '../../app/wording/run';
import type { Board } from '../../core/board/board';
import { cardsIn } from '../../core/board/groups';
import { refusalOf } from '../../core/refusal';
import type { RunChoices } from '../../core/run/autopilot';
import { type LiveRun, liveRuns } from '../../core/run/lifecycle';
import { isLimit, waitsOf } from '../../core/run/limits';
import { hasRunner, type Holder, type Run } from '../../core/run/run';
import { tell } from '../output';
import { isNewTo } from './digest';

/** What one command is answerable for. Runs that another terminal or a window started are not its business. */
export interface Following {
  runs: LiveRun[];
  /** Named cards. Those for which there was no slot start as slots come free. */
  queue?: { ids: string[]; choices: RunChoices };
  /** Autopilot's runs too, until it is off. */
  auto?: boolean;
}

/** Tells of a command's runs until they have ended. Ctrl+C stops them. */
export async function follow(
  project: Project,
  before: Board,
  { runs, queue, auto }: Following,
): Promise<void> {
  const interrupt = new AbortController();
  process.once('SIGINT', () => interrupt.abort());
  const workflows = await loadWorkflows(project.root);
  const choices = queue && (await withinSlots(project, queue.choices));
  const named = new Set([...runs.map(({ card }) => card.id), ...(queue?.ids ?? [])]);
  const isNew = isNewTo(before);
  const mine = (board: Board): LiveRun[] =>
    board.cards
      .filter(({ runs }) => runs.some(isNew))
      .flatMap((card) =>
        card.runs
          .filter((run) => isNew(run) && (named.has(card.id) || (auto && run.auto)))
          .map((run) => ({ card, run })),
      );
  const isLive = (run: Run): boolean => !run.outcome && hasRunner(run);
  const runners = new Map<string, Holder>();
  const told = new Map<string, string>();
  const tellOnce = (topic: string, state: string, lead = ''): void => {
    if (told.get(topic) !== state) tell(lead + state);
    told.set(topic, state);
  };

  const isOver = async (board: Board): Promise<boolean> => {
    const own = mine(board);
    for (const { card, run } of own) {
      const state = run.outcome ? `${wordRunState(run)}  ${wordEnding(run)}` : wordStep(run);
      tellOnce(run.id, state, `${card.id.padEnd(5)} ${told.has(run.id) ? '' : `${card.title}: `}`);
      if (run.holder?.runner) runners.set(run.id, run.holder);
    }
    for (const limit of own.length > 0 || auto ? waitsOf(board, Date.now()) : [])
      if (!told.has(`${limit.agent} ${limit.until}`))
        tellOnce(`${limit.agent} ${limit.until}`, wordWait(limit));
    if (auto && board.autopilot?.waker) runners.set('waker', board.autopilot.waker);
    const flying = !!auto && !!board.autopilot?.on;
    const busy = flying || own.some(({ run }) => isLive(run));
    if (!choices) return !busy;

    // After a stop, a halt or a limit, nobody wants the rest to start by themselves.
    const halted = !!board.halt && board.halt.at !== before.halt?.at;
    const calledOff = halted || own.some(({ run }) => run.cause?.kind === 'stopped' || isLimit(run.cause));
    const waiting = cardsIn(board, 'ready').filter(
      (card) => !calledOff && named.has(card.id) && !own.some((begun) => begun.card === card),
    );
    const { start, heldBack } = batchOf(project, board, workflows, choices, waiting);
    const held = flying ? heldBackOf(project, board, workflows, choices) : heldBack;
    for (const each of held.filter(({ why }) => why !== 'limit')) tellOnce(each.id, wordHeldBack(each));
    for (const { id } of start) await sendQueued(project, choices, id);
    // Only a runner frees its slot by itself: a claim may last for ever.
    const mayFree =
      waiting.some(({ obstacle }) => !obstacle) && liveRuns(board).some(({ run }) => hasRunner(run));
    return !busy && !mayFree && start.length === 0;
  };

  if (!(await waitUntil(project, isOver, interrupt.signal))) {
    if (auto) await stopAutopilot(project);
    const live = mine(await project.store.read()).filter(({ run }) => isLive(run));
    await Promise.all(live.map(({ run }) => stopRun(project, run)));
  }
  // A runner clears its worktree away after its run has ended.
  await untilExited([...runners.values()], interrupt.signal);
  await sweep(project);
}

/** Autopilot or another window may have taken the card this very moment, which is just as good. */
async function sendQueued(project: Project, choices: RunChoices, id: string): Promise<void> {
  await sendCards(project, choices, [id]).catch((error: unknown) => {
    if (refusalOf(error)?.kind !== 'not-ready' && refusalOf(error)?.kind !== 'cannot-start') throw error;
  });
}
