import { t } from '@vscode/l10n';
import type { Cause, Unfit } from '../../core/run/run';
import { wordEngineLost } from './engine';

/** For a name that a later release stored. */
export const wordUnknown = (name: string): string => t('Unknown ({0})', name);

function wordLack(lack: Cause['lack'], conditions: string[]): string {
  switch (lack) {
    case 'time':
      return t('It reached the time limit.');
    case 'block':
      return t('It has no "junro" block.');
    case 'form':
      return t('Its answer is not in the form that was asked for.');
    case 'judgement':
      return t('It does not judge "{0}".', conditions.join());
    case 'evidence':
      return t('It gives no evidence for "{0}".', conditions.join());
    default:
      return t('It ended without an answer.');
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
  lack,
  agent = '',
  engine,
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
        ...(engine ? [t('It ran on the engine {0}, which may lack something that it needs.', engine)] : []),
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
      if (engine)
        return t(
          'The set-up command "{0}" fails on the engine {1}. Install what it needs there, or mend it in .junro/config.json, and retry.',
          command,
          engine,
        );
      return t('The set-up command "{0}" fails. Mend it in .junro/config.json and retry.', command);
    case 'partial':
      return items.length > 0
        ? t('The agent did not finish. Left to do: {0}', items.join('; '))
        : `${t('The agent did not finish.')} ${message}`.trim();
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
        message || wordLack(lack, items),
      );
    case 'agent':
      return message ? t('The agent failed: {0}', message) : t('The agent ended without an answer.');
    case 'engine-lost':
      return wordEngineLost(engine ?? '', detail);
    case 'auth':
      if (engine)
        return t(
          'The agent is not signed in on the engine {0}. Sign in there and send the cards again: {1}',
          engine,
          message,
        );
      return command
        ? t('The agent is not signed in. Sign in with "{0}" and send the cards again: {1}', command, message)
        : t('The agent is not signed in. Sign in and send the cards again: {0}', message);
    case 'billing':
      return `${wordBilling(agent)} ${message}`;
    case 'quota':
      return t('The agent has reached its usage limit: {0}', message);
    case 'rate_limit':
      return t('The agent hit a rate limit: {0}', message);
    case 'overloaded':
      return t("The agent's service is overloaded or failing: {0}", message);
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

const BILLING_PAGES = new Map([
  ['claude', 'claude.ai/settings/usage, platform.claude.com/settings/billing'],
  ['codex', 'chatgpt.com/codex/settings/usage, platform.openai.com/settings/organization/billing'],
  ['gemini', 'GEMINI_API_KEY: aistudio.google.com/apikey'],
]);

function wordBilling(agent: string): string {
  const pages = BILLING_PAGES.get(agent);
  const cure = t(
    "The agent's account cannot pay for this. Add credit, raise its spend cap or use another account, and send the cards again",
  );
  return pages ? `${cure} (${pages}):` : `${cure}:`;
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
