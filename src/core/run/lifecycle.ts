import { type Board, cardsById } from '../board/board';
import { type Card, liveRun } from '../board/card';
import { standingOf } from '../board/groups';
import { type Act, JUNRO, PERSON, record } from '../board/journal';
import { dropNotes } from '../board/replies';
import { refuse } from '../refusal';
import type { Halt } from './autopilot';
import { isLimit, noteEngineWorks, noteLimit, waitsForLimits, waitsOut } from './limits';
import { addNeeded } from './needs';
import { type Cause, hasRunner, type Run, type RunEnd } from './run';
import { returnsAfter } from './stages';

const RUNS_KEPT = 20;
const MOST_RESTARTS = 2;

export interface LiveRun {
  card: Card;
  run: Run;
}

export function liveRuns(board: Board): LiveRun[] {
  return board.cards.filter(liveRun).flatMap((card) => {
    const run = liveRun(card);
    return run ? { card, run } : [];
  });
}

export const hasRunners = (board: Board): boolean => liveRuns(board).some(({ run }) => hasRunner(run));

export const findLiveRun = (board: Board, runId: string): LiveRun | undefined =>
  liveRuns(board).find(({ run }) => run.id === runId);

/** Refuses a run that has ended, so that whoever held it can change nothing afterwards. */
export function liveRunOf(board: Board, runId: string): LiveRun {
  return findLiveRun(board, runId) ?? refuse({ kind: 'stale-run', id: runId });
}

export type RunStart = Pick<
  Run,
  | 'id'
  | 'workflow'
  | 'edits'
  | 'agent'
  | 'model'
  | 'insteadOf'
  | 'engine'
  | 'mode'
  | 'holder'
  | 'handBack'
  | 'attempts'
  | 'autoApply'
  | 'auto'
  | 'sessionId'
>;

/** Where a card's next editing run enters the machine. Finished work needs no author, unless the person has asked for more. */
export function entryFor({ runs, replies }: Card): Run['mode'] {
  const last = runs.at(-1);
  if (!last || last.discarded || replies?.at(-1)?.runId === last.id) return 'supervised';
  // What was written in its worktree after it landed has been neither screened nor reviewed.
  if (last.setAside) return last.flags?.some(({ kind }) => kind === 'later-edits') ? 'resumed' : 'carried';
  const lacksVerdict =
    last.stage === 'review' && (last.cause?.kind === 'no-verdict' || stopsDispatch(last.cause));
  return lacksVerdict || wasCutOffAfterAuthor(last) ? 'resumed' : 'supervised';
}

/** Its engine was lost, or refused a job, when the author had already finished. */
function wasCutOffAfterAuthor({ engine, cause, stage, mode }: Run): boolean {
  if (!engine || (cause?.kind !== 'engine-lost' && cause?.kind !== 'refused')) return false;
  return stage === 'prepare' ? mode !== 'supervised' : stage !== 'author';
}

export function requireReady(board: Board, card: Card): void {
  const { group, waitingFor } = standingOf(card, cardsById(board));
  if (group !== 'ready') refuse({ kind: 'not-ready', id: card.id, group, waitingFor });
}

/** Only a ready card can be claimed, and the claim is one change to the board: it has one winner. */
export function claim(board: Board, card: Card, start: RunStart, act: Act): LiveRun {
  requireReady(board, card);
  // Its text is other people's, so no chat takes it by name either.
  if (card.pull && card.unapproved && act.who !== PERSON) refuse({ kind: 'unapproved', id: card.id });
  return beginRun(board, card, start, act);
}

/** A run goes on from the work that the last one left, which still lacks the edits that were refused. */
function flagsOnKeptWork({ runs }: Card): Run['flags'] {
  const last = runs.findLast(({ edits }) => edits);
  const flag = last?.flags?.find(({ kind }) => kind === 'denied-edits');
  return flag && !last?.discarded && last?.outcome !== 'landed' ? [{ ...flag }] : undefined;
}

export function beginRun(board: Board, card: Card, start: RunStart, act: Act): LiveRun {
  const run: Run = {
    ...start,
    note: card.replies?.findLast(({ runId }) => runId && runId === card.runs.at(-1)?.id)?.text,
    startedAt: act.at,
    stage: 'prepare',
    step: 'preparing',
    attempt: 1,
    usage: {},
    summary: '',
    flags: flagsOnKeptWork(card),
  };
  const [earlier, last] = [card.runs.at(-2), card.runs.at(-1)];
  // A limit neither uses an attempt nor gives new ones.
  if (start.auto && last?.workflow === run.workflow && isLimit(last.cause) && !last.discarded)
    Object.assign(run, {
      attempt: last.attempt,
      attempts: Math.max(run.attempts, last.attempt),
      returns: last.returns,
    });
  // A long back-off must not push the card's real runs out of its list.
  const kept = isLimit(last?.cause) && earlier && isIdle(earlier) ? card.runs.toSpliced(-2, 1) : card.runs;
  card.runs = [...kept.slice(1 - RUNS_KEPT), run];
  // A run's id ends in random digits.
  board.id ??= run.id.replace(/.*-/, '');
  card.status = 'running';
  card.obstacle = undefined;
  card.next = run.workflow === card.workflow ? undefined : { workflow: run.workflow };
  if (act.who === PERSON) card.unapproved = undefined;
  record(board, act, 'started', [card.id], run.workflow);
  return { card, run };
}

/** It met a limit, and has neither a cost nor an observation to keep. */
const isIdle = ({ cause, usage, observation }: Run): boolean =>
  isLimit(cause) && !usage.costUsd && !usage.tokens && !observation;

/** Leaves the run with the person or the client who is its author, with `cause` to mend. */
export function handBack(run: Run, cause: Cause | undefined): void {
  const { mode, holder } = run.handBack ?? { mode: 'claimed' };
  Object.assign(run, { mode, holder, handBack: undefined, stage: 'author', step: 'agent', cause });
  run.commit = undefined;
  if (cause) run.returns = returnsAfter(run, cause);
}

/** Trouble that the next card would meet too. The card is not at fault, and goes back to Ready. */
const stopsDispatch = (cause?: Cause): boolean =>
  ['auth', 'billing', 'refused', 'budget'].includes(cause?.kind ?? '') || isLimit(cause);

export function endRun(board: Board, runId: string, end: RunEnd, at: number): LiveRun {
  const { card, run } = liveRunOf(board, runId);
  const met = end.cause?.kind === 'needs' ? addNeeded(board, card, end.cause, at) : end.cause;
  // An engine sets its folder up as part of the author's job.
  const cannotSetUp = met?.kind === 'setup' && run.stage === (run.engine ? 'author' : 'prepare');
  const mayBeMachine = stopsDispatch(met) || cannotSetUp || met?.kind === 'already-failing';
  const cause = met && run.engine && mayBeMachine ? { ...met, engine: run.engine } : met;
  const limit = isLimit(cause) ? noteLimit(board, cause.agent ?? run.agent, cause, at) : undefined;
  const waits = !!limit && !!board.autopilot?.on && waitsOut(board.autopilot.choices, limit);
  const outcome = waits ? 'interrupted' : end.outcome;
  // The agent's last words were about the limit, and say nothing of the work.
  closeRun(board, run, { ...end, outcome, cause, summary: limit ? undefined : end.summary }, at);
  if (run.engine && !limit) noteEngineWorks(board, run.engine, at);
  if (run.auto) countForAutopilot(board, cause);
  card.proposal = end.proposal ?? card.proposal;
  card.status = 'attention';

  // Research in place of a card's own workflow informs its work, and leaves that work to do.
  const rerun = run.workflow !== card.workflow && !run.edits;
  if (outcome === 'landed' || outcome === 'reported') card.next = undefined;
  if (outcome === 'landed') card.status = 'done';
  else if (outcome === 'reported') card.status = rerun ? 'open' : 'done';
  else if (stopsDispatch(cause) || cause?.kind === 'obstacle' || cause?.kind === 'needs')
    card.status = 'open';
  else if (deservesRestart(board, card, run)) card.status = 'open';
  else if (deservesResearch(board, card, run))
    Object.assign(card, { status: 'open', next: { workflow: 'research' } });
  if (card.status === 'done') dropNotes(card);
  if (cause?.kind === 'obstacle') card.obstacle = cause.detail;

  if ((stopsDispatch(cause) && !waits) || cannotSetUp) {
    halt(board, { reason: cause?.kind === 'budget' ? 'cost' : 'trouble', cause, at });
  }
  if (outcome === 'reported') run.unread = true;
  if (outcome === 'reported' || (card.status === 'attention' && cause?.kind !== 'stopped'))
    run.unannounced = true;
  record(board, { who: cause?.kind === 'stopped' ? PERSON : JUNRO, at }, 'ended', [card.id], outcome);
  return { card, run };
}

/** Gives a run its end, and counts it. */
export function closeRun(
  board: Board,
  run: Run,
  { outcome, cause, question, summary }: RunEnd,
  at: number,
): void {
  const { runs, costUsd } = board.totals;
  board.totals = { runs: runs + 1, costUsd: costUsd + (run.usage.costUsd ?? 0) };
  Object.assign(run, {
    outcome,
    cause,
    question,
    endedAt: at,
    number: runs + 1,
    summary: summary ?? run.summary,
  });
  run.holder = run.handBack = run.ticket = run.awaitsEngine = undefined;
  if (outcome !== 'landed') run.commit = undefined;
  else if (run.proof) run.proof.commit = run.commit;
}

/** A limit gives its run back to the budget, and neither makes nor breaks a row of faults. */
function countForAutopilot({ autopilot }: Board, cause?: Cause): void {
  if (!autopilot) return;
  const { runs, fault } = autopilot;
  if (isLimit(cause)) autopilot.runs = Math.max(0, runs - 1);
  else if (cause && ['agent', 'commit', 'internal'].includes(cause.kind))
    autopilot.fault = { cause, times: (fault?.cause.kind === cause.kind ? fault.times : 0) + 1 };
  else autopilot.fault = undefined;
}

/** An autopilot that is left alone for the night starts a card again whose runner or agent was killed. */
function deservesRestart({ autopilot }: Board, card: Card, run: Run): boolean {
  if (!run.auto || run.cause?.kind !== 'runner-died') return false;
  const latest = card.runs.filter(({ cause }) => !isLimit(cause)).slice(-1 - MOST_RESTARTS);
  const deaths = latest.filter(({ cause }) => cause?.kind === 'runner-died').length;
  return !!autopilot?.on && waitsForLimits(autopilot.choices) && deaths <= MOST_RESTARTS;
}

/** Autopilot reruns a card as research once by itself. */
const deservesResearch = (board: Board, card: Card, run: Run): boolean =>
  run.outcome === 'never_looked' && !!board.autopilot?.on && card.runs.every((earlier) => earlier.edits);

/** Stops dispatch. Several runs that meet the same trouble are reported once. */
export function halt(board: Board, why: Halt): void {
  if (board.autopilot?.on) record(board, { who: JUNRO, at: why.at }, 'autopilot-off', [], why.reason);
  if (board.autopilot) board.autopilot.on = false;
  // A spent budget must not hide trouble that a run meets afterwards.
  if (why.reason === 'trouble' && board.halt?.reason !== 'trouble') board.halt = undefined;
  board.halt ??= { ...why, unannounced: true };
}
