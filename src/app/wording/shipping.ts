import { t } from '@vscode/l10n';
import type { Pull } from '../../core/board/pull';
import type { Cause } from '../../core/run/run';
import type { ShipRefusal } from '../../core/shipping/refusal';
import { wordCause } from './cause';

/** A card's pull request, in a few words. */
export function wordPull({ number, branch, state, cards }: Pull, { id }: { id: string }): string {
  if (!cards.includes(id)) return t('Not pushed to {0}', number ? `#${number}` : branch);
  const name = number ? t('Pull request #{0}', number) : t('Pushed to {0}', branch);
  return state === 'merged' ? t('{0}, merged', name) : state === 'closed' ? t('{0}, closed', name) : name;
}

export function wordShipRefusal(refusal: ShipRefusal): string {
  switch (refusal.kind) {
    case 'no-remote':
      return t('This repository has no remote to push to. Add one with "git remote add origin URL".');
    case 'remote-unreachable':
      return t(
        'The remote {0} could not be read. Junro cannot answer a prompt, so "git fetch {0}" must work without one. Git says: {1}',
        refusal.remote,
        refusal.detail,
      );
    case 'unknown-base':
      return t(
        '{0} has no branch {1}. Push that branch, or name another with --base.',
        refusal.remote,
        refusal.base,
      );
    case 'nothing-to-ship':
      return t('No landed work is unapplied. To ship cards that you have applied, name them.');
    case 'no-work-to-ship':
      return t('{0} has no landed commit to ship. Leave it out, or run it first.', refusal.id);
    case 'already-shipped':
      return t(
        'There is nothing to ship: {0} already has the work of {1}.',
        refusal.base,
        refusal.ids.join(', '),
      );
    case 'several-pulls':
      return t(
        'These cards belong to different pull requests. Ship each group by itself: {0}',
        refusal.groups.map((ids) => `junro pr ${ids.join(' ')}`).join('; '),
      );
    case 'cannot-ship':
      return withOutput(wordCannotShip(refusal), refusal.cause);
    case 'base-fails':
      return withOutput(
        t(
          'Nothing was pushed, because {0} fails even without the new work. {1} Mend that first, or ship as a draft (--draft).',
          refusal.onto,
          wordCause(refusal.cause),
        ),
        refusal.cause,
      );
    case 'branch-moved':
      return t(
        'Nothing was pushed, because someone has just changed {0}. Ask again to build on what is there now.',
        refusal.branch,
      );
    case 'push-refused':
      return t(
        'The push of {0} to {1} failed. Your work is as it was, so mend this and ask again: {2}',
        refusal.branch,
        refusal.remote,
        refusal.detail,
      );
    case 'pull-ended':
      return t(
        '{0} was merged or closed just now, without the new work. Ask again to open another pull request.',
        refusal.url,
      );
    case 'pushed-only':
      return t(
        '{0} is pushed, but its pull request was not written. Asking again finishes that. {1}',
        refusal.branch,
        refusal.why,
      );
  }
}

const withOutput = (text: string, { detail }: Cause): string => (detail ? `${text}\n${detail}` : text);

function wordCannotShip(refusal: Extract<ShipRefusal, { kind: 'cannot-ship' }>): string {
  const { id, onto, cause, shipping, behind } = refusal;
  const steps = [
    behind.cards.length > 0 &&
      t(
        'It was built on {0}. If it needs that work, ship them together: junro pr {1}.',
        behind.cards.join(', '),
        [...shipping, ...behind.cards].join(' '),
      ),
    behind.commits.length > 0 &&
      t(
        'It was built on commits of yours that are not there ({0}). If it needs them, push them first.',
        behind.commits.join('; '),
      ),
  ].filter(Boolean);
  const otherwise = t('Merge {0} into your branch, run "junro apply --mend", and ask again.', onto);
  return [
    cause.kind === 'conflict'
      ? t(
          'Nothing was pushed, because {0} conflicts with {1} in {2}.',
          id,
          onto,
          cause.files?.join(', ') ?? '',
        )
      : t('Nothing was pushed, because {0} does not pass on {1}. {2}', id, onto, wordCause(cause)),
    ...(steps.length > 0 ? steps : [otherwise]),
  ].join(' ');
}
