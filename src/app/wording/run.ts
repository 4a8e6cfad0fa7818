import { t } from '@vscode/l10n';
import type { Digest } from '../../core/attention/digest';
import type { Halt } from '../../core/run/autopilot';
import type { Usage } from '../../core/run/events';
import { isLimit } from '../../core/run/limits';
import type { Outcome, Proposal, Run, Ticket } from '../../core/run/run';
import { wordCause, wordUnknown } from './cause';
import { wordTime } from './limit';

export function wordOutcome(outcome: Outcome): string {
  return (
    {
      landed: t('Landed'),
      reported: t('Reported'),
      by_hand: t('Marked done'),
      review: t('Awaiting review'),
      question: t('Question'),
      needs: t('Needs another card'),
      report_only: t('Report only'),
      never_looked: t('Never looked'),
      no_means: t('No means'),
      premise_broken: t('False premise'),
      cap_reached: t('Out of attempts'),
      timed_out: t('Timed out'),
      failed: t('Failed'),
      interrupted: t('Interrupted'),
    }[outcome] ?? wordUnknown(outcome)
  );
}

/** Where a run is, or what has become of it since it ended. */
export function wordRunState(run: Run): string {
  if (!run.outcome) return wordStep(run);
  if (run.reverted) return t('Undone');
  if (run.discarded) return t('Discarded');
  if (run.setAside) return t('To land again');
  if (run.cause?.kind === 'engine-lost') return t('Cut off');
  if (isLimit(run.cause)) return t('Met a limit');
  return run.outcome === 'cap_reached' && run.attempt < run.attempts ? t('Stuck') : wordOutcome(run.outcome);
}

/** Why a run ended, in one sentence. Long output stays in `cause.detail`. */
export function wordEnding({
  outcome,
  cause,
  summary,
  discarded,
}: Pick<Run, 'outcome' | 'cause' | 'summary' | 'discarded'>): string {
  if (cause && !discarded) return wordCause(cause);
  switch (outcome) {
    case 'never_looked':
      return t('The agent said that it could not tell, without reading a single file.');
    case 'timed_out':
      return t('The agent reached the time limit. Its work is kept.');
    default:
      return summary;
  }
}

/** Each thing that applying a proposal would do. */
export function wordProposal({
  title,
  body,
  doneWhen,
  first,
  after,
  without = [],
  archive,
}: Proposal): string[] {
  return [
    ...first.map((card) => t('Add a card to come first: {0}', card.title)),
    after.length > 0 && t('Wait for {0}', after.join(', ')),
    without.length > 0 && t('No longer wait for {0}', without.join(', ')),
    title && t('Change the title to: {0}', title),
    body && t('Change the goal to: {0}', body),
    doneWhen && t('Change the conditions to: {0}', doneWhen.join('; ')),
    archive && t('Archive this card'),
  ].filter((line): line is string => !!line);
}

/** A run's place among those that land, and what it waits for. Undefined if it waits for nobody and lands alone. */
export function wordPlace(ticket?: Ticket): string | undefined {
  const { place, behind, aboard, landed } = ticket ?? {};
  if (!place || !behind || landed) return undefined;
  if (place === 1) return aboard ? t('number 1 in the train, running the checks for all') : undefined;
  return aboard
    ? t('number {0} in the train, being checked with {1}', place, behind)
    : t('number {0} to land, waiting for {1}', place, behind);
}

/** What a live run is doing. */
export function wordStep({
  step,
  attempt,
  attempts,
  ...run
}: Pick<Run, 'step' | 'attempt' | 'attempts'> &
  Partial<Pick<Run, 'mode' | 'agent' | 'ticket' | 'awaitedCheck' | 'engine' | 'awaitsEngine'>>): string {
  if (run.mode === 'claimed') return t('claimed by {0}', run.agent ?? '');
  if (run.mode === 'interactive') return t('with you');
  if (run.awaitsEngine) return t('waiting in the queue of {0}', run.engine ?? '');
  if (run.awaitedCheck) return t('waiting for its turn to run {0}', run.awaitedCheck);
  return (
    wordPlace(run.ticket) ??
    {
      preparing: t('preparing'),
      setup: t('setting up'),
      agent: attempts > 1 ? t('attempt {0} of {1}', attempt, attempts) : t('working'),
      checks: t('checking'),
      review: t('being reviewed'),
      queued: t('waiting to land'),
      landing: t('landing'),
    }[step] ??
    wordUnknown(step)
  );
}

/** Who does a run's work, and where unless that is this machine. */
export const wordAgent = ({ agent, engine }: Pick<Run, 'agent' | 'engine'>): string =>
  engine ? t('{0} on the engine {1}', agent, engine) : agent;

export const wordCost = (usd: number): string => `$${usd.toFixed(usd > 0 && usd < 0.01 ? 3 : 2)}`;

export function wordUsage({ turns, tokens, costUsd }: Usage): string {
  return [
    turns !== undefined && t('turns: {0}', turns),
    tokens !== undefined && t('tokens: {0}', tokens),
    costUsd !== undefined && wordCost(costUsd),
  ]
    .filter(Boolean)
    .join(' · ');
}

export function wordHalt({ reason, cause }: Halt): string {
  if (reason === 'runs') return t('Autopilot stopped: it has used its budget of runs.');
  if (reason === 'cost') return t('Autopilot stopped: it has used its budget in dollars.');
  if (reason === 'review') return t('Autopilot stopped: too many cards are awaiting your review.');
  const stopped = t('No more cards are being started. {0}', cause ? wordCause(cause) : '');
  if (cause?.kind === 'engine-lost')
    return `${stopped}\n${t('Send the cards again, as with "junro run --on {0}". "junro doctor --on {0}" tries the engine.', cause.engine ?? '')}`;
  if (!isLimit(cause)) return stopped;
  return [
    stopped,
    cause.resetsAt && t('The limit ends at {0}.', wordTime(cause.resetsAt)),
    t('Send the cards again later, or let autopilot wait: "junro run --auto --wait-for-limits".'),
  ]
    .filter(Boolean)
    .join('\n');
}

export function wordDigest({ landed, reported, attention, runs, costUsd, halt }: Digest): string {
  return [
    t('Landed: {0}. Reported: {1}. Needing you: {2}.', landed.length, reported.length, attention.length),
    costUsd === undefined ? t('Runs: {0}.', runs) : t('Runs: {0}, costing {1}.', runs, wordCost(costUsd)),
    halt && wordHalt(halt),
  ]
    .filter(Boolean)
    .join(' ');
}
