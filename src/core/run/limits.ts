import type { Board } from '../board/board';
import type { Limit, RunChoices } from './autopilot';
import type { Cause, Run } from './run';

// A usage limit, a rate limit and an overloaded service pass with time. Each holds one agent, and is no card's result.
// A lost engine is treated as a limit that holds every agent there.

const LONGEST_MARGIN_MS = 60_000;
/** The longest usage window is a week. A reset beyond that is not believed. */
const FURTHEST_RESET_MS = 8 * 24 * 3_600_000;
const BACK_OFF = { firstMs: 5000, factor: 3, longestMs: 15 * 60_000 };
/** A limit that comes this long after the last wait is a new one. */
const FORGOTTEN_MS = 3_600_000;
/** About an hour of backing off. */
const MOST_OVERLOADS = 8;
/** About a minute. An engine's command may simply be wrong, so it gets longer only if waiting was asked for. */
const MOST_RECONNECTS = 3;
const EVERY_AGENT = '*';

export type LimitCause = Cause & { kind: 'quota' | 'rate_limit' | 'overloaded' | 'engine-lost' };
export type AgentChoice = Pick<RunChoices, 'agent' | 'model'>;
export type LimitChoices = AgentChoice & Pick<RunChoices, 'waitForLimits' | 'fallback' | 'engine'>;

export const isLimit = (cause?: Cause): cause is LimitCause =>
  ['quota', 'rate_limit', 'overloaded', 'engine-lost'].includes(cause?.kind ?? '');

/** Other agents can go on meanwhile only if there is a wait. */
export const waitsForLimits = ({ waitForLimits, fallback }: LimitChoices): boolean =>
  !!waitForLimits || !!fallback?.length;

/** An overloaded service and a lost engine are waited for unasked, though not for ever. */
export function waitsOut(choices: LimitChoices, { cause, times }: Limit): boolean {
  const asked = waitsForLimits(choices);
  if (cause.kind === 'engine-lost') return times <= (asked ? MOST_OVERLOADS : MOST_RECONNECTS);
  return asked || (cause.kind === 'overloaded' && times <= MOST_OVERLOADS);
}

const limitOn = ({ limits }: Board, agent: string, engine?: string): Limit | undefined =>
  limits?.find((limit) => limit.agent === agent && limit.engine === engine);

/** If the clock has been set back, nobody knows how long is left, and trying again finds out. */
const stands = ({ at, until }: Limit, now: number): boolean => at <= now && now < until;

/** Starts an agent's wait. Runs that meet the same limit share one. */
export function noteLimit(board: Board, metBy: string, cause: Cause, at: number): Limit {
  const { engine } = cause;
  const isLost = cause.kind === 'engine-lost';
  const agent = isLost ? EVERY_AGENT : metBy;
  const earlier = limitOn(board, agent, engine);
  const toReset = (cause.resetsAt ?? at) - at;
  const isTold = toReset > 0 && toReset <= FURTHEST_RESET_MS;
  if (earlier && stands(earlier, at) && !(isTold && at + toReset > earlier.until)) return earlier;
  // A job may be cut off after any length of time, again and again.
  const goesOn = earlier?.cause.kind === cause.kind && (isLost || at - earlier.until < FORGOTTEN_MS);
  const times = (goesOn ? earlier.times : 0) + 1;
  const waitMs = isTold
    ? toReset + Math.min(toReset / 10, LONGEST_MARGIN_MS)
    : Math.min(BACK_OFF.firstMs * BACK_OFF.factor ** (times - 1), BACK_OFF.longestMs);
  const limit = { agent, ...(engine && { engine }), cause, at, until: at + Math.floor(waitMs), times };
  board.limits = [...(board.limits ?? []).filter((other) => other !== earlier), limit];
  return limit;
}

/** The back-off starts afresh. A wait that stands is kept, since the session may have begun before it. */
export function noteAnswer(board: Board, agent: string, at: number, engine?: string): void {
  const limit = limitOn(board, agent, engine);
  if (limit && stands(limit, at)) limit.times = 0;
  else if (limit) board.limits = board.limits?.filter((other) => other !== limit);
}

/** A run has got to a result on this engine, so its losses are counted afresh. */
export const noteEngineWorks = (board: Board, engine: string, at: number): void =>
  noteAnswer(board, EVERY_AGENT, at, engine);

/** Forgets the limits of one engine, or those of this machine. */
export function forgetLimits(board: Board, engine?: string): void {
  const others = board.limits?.filter((limit) => limit.engine !== engine);
  board.limits = others?.length ? others : undefined;
}

/** The limits that are being waited out, the first to end first. */
export const limitsFor = ({ limits = [] }: Board, choices: LimitChoices, now: number): Limit[] =>
  limits
    .filter((limit) => limit.engine === choices.engine && stands(limit, now) && waitsOut(choices, limit))
    .sort((a, b) => a.until - b.until);

/** The limits that autopilot is waiting out, where it sends its cards or else where this run is. */
export function waitsOf(board: Board, now: number, run?: Pick<Run, 'engine'>): Limit[] {
  if (!board.autopilot?.on) return [];
  const { choices } = board.autopilot;
  return limitsFor(board, { ...choices, engine: (run ?? choices).engine }, now);
}

/** Who could take a session in place of another agent, in order. */
export const standInsOf = ({ agent, fallback }: LimitChoices): string[] =>
  fallback?.length ? [...fallback, agent] : [];

/** The first of these agents that no limit holds, or else the limit that ends first. */
export function firstFree(limits: Limit[], wanted: string, standIns: string[]): string | Limit {
  const lost = limits.find(({ agent }) => agent === EVERY_AGENT);
  if (lost) return lost;
  const agents = [wanted, ...standIns];
  const free = agents.find((name) => !limits.some(({ agent }) => agent === name));
  return free ?? limits.find(({ agent }) => agents.includes(agent)) ?? wanted;
}
