import { t } from '@vscode/l10n';
import type { Digest } from '../../core/attention/digest';
import type { Halt } from '../../core/run/autopilot';
import type { Usage } from '../../core/run/events';
import type { Cause, Outcome, Proposal, Run, Unfit } from '../../core/run/run';

/** For a name that a later release stored. */
export const wordUnknown = (name: string): string => t('Unknown ({0})', name);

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

export function wordCause({
  kind,
  command = '',
  detail = '',
  files = [],
  items = [],
  cards = [],
  unfit = [],
}: Cause): string {
  const message = detail.trim().split('\n').at(-1)?.slice(0, 300) ?? '';
  switch (kind) {
    case 'no-checks':
      return t('This project has no checks, so only you can say that the work is done.');
    case 'no-diff':
      return t('The agent changed nothing.');
    case 'checks-changed':
      return t('The checks pass, but this work changes them: {0}.', files.join(', '));
    case 'submodule':
      return t(
        'The agent changed a submodule: {0}. What is inside it does not land, and stays in the worktree.',
        files.join(', '),
      );
    case 'already-failing':
      return [
        t('"{0}" was already failing before this card started, so it cannot judge the work.', command),
        ...(files.length > 0
          ? [t('It does not see these files, which git ignores: {0}.', files.join(', '))]
          : []),
      ].join(' ');
    case 'checks':
      return files.length > 0
        ? t(
            'The check "{0}" fails. It does not see these files, which git ignores: {1}.',
            command,
            files.join(', '),
          )
        : t('The check "{0}" fails.', command);
    case 'left-aside':
      return t(
        'Part of the work is not in the files, but in: {0}. Bring it back, or accept the work without it.',
        items.join(', '),
      );
    case 'unfit':
      return t(
        'The work holds what should not be committed: {0}. Accept lands it all the same.',
        unfit.map(wordUnfit).join('; '),
      );
    case 'partly-taken':
      return t('Your branch already has a part of it: {0}.', files.join(', '));
    case 'obstacle':
      return detail;
    case 'conflict':
      return t('The work conflicts with what has landed, in {0}.', files.join(', '));
    case 'commit':
      return t(
        'Git refused the commit, usually because of a commit hook. The work is kept; mend this and retry: {0}',
        message,
      );
    case 'setup':
      return t('The set-up command "{0}" fails. Mend it in .junro/config.json and retry.', command);
    case 'partial':
      return items.length > 0
        ? t('The agent did not finish. Left to do: {0}', items.join('; '))
        : t('The agent did not finish.');
    case 'needs':
      return t('It goes on after {0}. {1}', cards.join(', '), detail);
    case 'needs-unknown':
      return t(
        'The agent needs work that it could not find among the cards ({0}). Add or link that card, then retry. {1}',
        cards.join(', ') || '?',
        detail,
      );
    case 'needs-cycle':
      return t(
        'The agent needs {0}, which would make a cycle. Change the links, then retry. {1}',
        cards.join(', '),
        detail,
      );
    case 'needs-again':
      return t('The agent needs {0}, which is already finished. {1}', cards.join(', '), detail);
    case 'no-result':
      return t('The agent did not say, in a form that can be read, whether it finished. Its work is kept.');
    case 'unmet':
      return t('The reviewer did not pass the work: {0}', items.join('; '));
    case 'no-verdict':
      return t(
        'The reviewer gave no verdict. The work is kept, and Retry only reviews it again: {0}',
        message,
      );
    case 'agent':
      return message ? t('The agent failed: {0}', message) : t('The agent ended without an answer.');
    case 'auth':
      return t('The agent is not signed in. Sign in and send the cards again: {0}', message);
    case 'quota':
      return t(
        "The agent's quota or credit is used up. Send the cards again when there is more: {0}",
        message,
      );
    case 'rate_limit':
      return t('The agent hit a rate limit. Wait a while and send the cards again: {0}', message);
    case 'budget':
      return t("Autopilot's budget in dollars is spent. The work is kept.");
    case 'refused':
      return detail || t('The runner could not be started. Reinstall Junro.');
    case 'missing':
      return command
        ? t('The agent lacks the means: {0}. It would have run: {1}', detail, command)
        : t('The agent lacks the means: {0}', detail);
    case 'denied':
      return t('The agent was not allowed to run: {0}', command);
    case 'unknown':
      return t(
        'The agent could not tell. The cause is unknown, because this agent does not report what it reads.',
      );
    case 'stopped':
      return t('You stopped the run. Its work is kept.');
    case 'runner-died':
      return t('The run ended unexpectedly, perhaps with the machine. Its work is kept.');
    case 'client-gone':
      return t('The client that claimed this card has gone. Its work is kept.');
    case 'internal':
      return t('Junro met an unexpected error: {0}', message);
    default:
      return wordUnknown(kind);
  }
}

function wordUnfit({ kind, path, detail }: Unfit): string {
  if (kind === 'secret') return t('a secret in {0} ({1})', path, detail);
  return kind === 'installed'
    ? t('installed dependencies in {0}', path)
    : t('a very large file, {0} ({1})', path, detail);
}

/** Why the person's branch and the landed work cannot be joined, and the ways out. */
export function wordApart(branch: string, cause: Cause): string {
  const why =
    cause.kind === 'conflict'
      ? t('Your branch {0} conflicts with landed work in {1}.', branch, cause.files?.join(', ') ?? '')
      : t('The landed work cannot go into {0} as it is. {1}', branch, wordCause(cause));
  return `${why} ${t('Run "git merge junro/landed" and mend it yourself, or "junro apply --mend" to have the agents do so. If you have taken the work in already, run "junro apply --taken".')}`;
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

/** What a live run is doing. */
export function wordStep({
  step,
  attempt,
  attempts,
  ...run
}: Pick<Run, 'step' | 'attempt' | 'attempts'> & Partial<Pick<Run, 'mode' | 'agent' | 'ticket'>>): string {
  if (run.mode === 'claimed') return t('claimed by {0}', run.agent ?? '');
  if (run.mode === 'interactive') return t('with you');
  const { place, behind, aboard, landed } = run.ticket ?? {};
  if (step === 'queued' && place && behind && !landed)
    return aboard
      ? t('number {0} in the train, being checked with {1}', place, behind)
      : t('number {0} to land, waiting for {1}', place, behind);
  return (
    {
      preparing: t('preparing'),
      setup: t('setting up'),
      agent: attempts > 1 ? t('attempt {0} of {1}', attempt, attempts) : t('working'),
      checks: t('checking'),
      review: t('being reviewed'),
      queued: t('waiting to land'),
      landing: t('landing'),
    }[step] ?? wordUnknown(step)
  );
}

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
  return t('No more cards are being started. {0}', cause ? wordCause(cause) : '');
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
