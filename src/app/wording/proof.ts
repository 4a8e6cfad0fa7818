import { t } from '@vscode/l10n';
import type { Flag, Review } from '../../core/review/proof';
import type { Run } from '../../core/run/run';
import { wordUnknown } from './cause';
import { wordUsage } from './run';

/** One point of a run's proof. */
export interface Point {
  holds: boolean;
  text: string;
  evidence?: string;
}

export function wordProof({ checks = [], proof }: Run): Point[] {
  return [
    ...checks.map(({ name, passed, retries }) => ({
      holds: passed,
      text: retries
        ? t('{0} passed on retry {1}', name, retries)
        : passed
          ? t('{0} passed', name)
          : t('{0} failed', name),
    })),
    ...(proof?.testsFailedBefore ? [{ holds: true, text: t('Its tests fail without its change') }] : []),
    ...(proof?.conditions ?? []).map(({ text, met, evidence }) => ({ holds: met, text, evidence })),
    ...(proof?.findings ?? []).flatMap(({ text, evidence, blocking }) =>
      blocking ? { holds: false, text, evidence } : [],
    ),
  ];
}

/** Who vouches for the work, what the review took, and which commit all this is about. */
export function wordReviewer({ proof, review, outcome, engine }: Run): string {
  const reviewer = review ? wordReview(review) : proof?.reviewer && t('Reviewed by {0}', proof.reviewer);
  const accepted = proof?.accepted && t('Accepted by you');
  const nobody = outcome === 'landed' && !reviewer && !accepted && t('Not reviewed');
  const place = proof && engine && t('Ran on {0}', engine);
  return [reviewer, accepted, nobody, place, proof?.commit?.slice(0, 10)].filter(Boolean).join(' · ');
}

function wordReview({ agent, model, sessions, ms, usage }: Review): string {
  return [
    t('Reviewed by {0}', [agent, model].filter(Boolean).join(' ')),
    sessions > 1 && t('{0} sessions', sessions),
    wordDuration(ms),
    wordUsage(usage),
  ]
    .filter(Boolean)
    .join(' · ');
}

export function wordDuration(ms: number): string {
  const seconds = Math.round(ms / 1000);
  if (seconds < 100) return t('{0} s', seconds);
  const minutes = Math.round(seconds / 60);
  return minutes < 100 ? t('{0} min', minutes) : t('{0} h {1} min', Math.floor(minutes / 60), minutes % 60);
}

/** What deserves a look before the work is applied. */
export function wordWorthALook({ flags = [], proof }: Run): string[] {
  return [
    ...flags.map(wordFlag),
    ...(proof?.testsFailedBefore === false ? [t('Its tests also pass without its change.')] : []),
    ...(proof?.findings ?? []).flatMap(({ text, evidence, blocking }) =>
      blocking ? [] : t('The reviewer notes: {0}', [text, evidence].filter(Boolean).join(' — ')),
    ),
  ];
}

function wordFlag({ kind, items, folder = '' }: Flag): string {
  const named = items.join(', ');
  return (
    {
      dependency: t('New dependency: {0}', named),
      migration: t('Migration: {0}', named),
      'removed-tests': t('Removed tests: {0}', named),
      checkout: t(
        'These changed in your own checkout while the agent worked, and are no part of what lands: {0}',
        named,
      ),
      kept: t('Git ignores these files, so they did not land. They are kept in {0}: {1}', folder, named),
      'later-edits': t(
        'These were edited after the work was handed in, and did not land. They are kept in {0}: {1}',
        folder,
        named,
      ),
      'denied-edits': t("The agent's permissions refused its edits to these files: {0}", named),
      'bad-evidence': t('The reviewer cites lines that are not there: {0}', named),
    }[kind] ?? wordUnknown(kind)
  );
}

/** What the author saw beside its card. */
export const wordNoticed = ({ account }: Run): string[] => [
  ...(account?.followUps ?? []).map(({ id, title }) => (id ? `${title} (${id})` : title)),
  ...(account?.remarks ? [account.remarks] : []),
];
