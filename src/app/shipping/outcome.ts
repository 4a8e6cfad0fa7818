import { t } from '@vscode/l10n';
import { nameOf } from '../wording/board';
import type { Shipped } from './ship';
import type { Shipment } from './shipment';

/** One line for each commit that is pushed. */
export const wordCommits = ({ series, prerequisites }: Shipment): string[] =>
  series.commits.map(({ step: { card, undoes } }) =>
    undoes
      ? t('Undo {0}', nameOf(card))
      : prerequisites.includes(card)
        ? t('{0}, as a prerequisite', nameOf(card))
        : nameOf(card),
  );

export const wordPushOnly = (why: 'no-gh' | 'not-github'): string =>
  why === 'no-gh'
    ? t('gh is not installed, so the pull request is left to you.')
    : t('That remote is not a GitHub that gh knows, so the pull request is left to you.');

/** What became of the pull request, and then whatever else the person should know. */
export function wordShipped({ pull, destination, series, text }: Shipped): string[] {
  const { remotes, onGitHub } = destination;
  const { branch, remote, url = '' } = pull;
  const isPushed = series.commits.length > 0;
  const before = onGitHub.get(branch);
  const isSame = !isPushed && before?.body === text.body && before.title === text.title;
  const head =
    typeof remotes.github === 'string'
      ? [
          isPushed ? t('Pushed {0} to {1}.', branch, remote) : t('{0} is up to date.', branch),
          wordPushOnly(remotes.github),
        ]
      : [isSame ? t('{0} is up to date.', url) : before ? t('Updated {0}', url) : t('Opened {0}', url)];
  return [
    ...head,
    ...(pull.conflicts
      ? [t('The branch conflicts with {0}, and so was checked without it.', pull.base)]
      : []),
    ...(text.edited.length > 0
      ? [
          t(
            'These parts of the description were edited by hand, and stay as they are: {0}.',
            text.edited.join(', '),
          ),
        ]
      : []),
  ];
}
