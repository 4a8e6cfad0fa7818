import { t } from '@vscode/l10n';
import { idsOf } from '../../core/board/edits';
import type { Pull } from '../../core/board/pull';
import { wordCause } from '../wording/cause';
import type { Synced } from './sync';

/** What a sync found, and what the person may do next. */
export function wordSynced(synced: Synced): string[] {
  const { remotes, base, pulls, merged, dropped, added, withdrawn, ignored, behind, apart, failure } = synced;
  const ended = pulls.filter(({ state }) => state !== 'open');
  const isQuiet = [ended, merged, dropped, added, withdrawn].flat().length === 0;
  return [
    isQuiet && !failure && t('Nothing is new. Open pull requests: {0}.', pulls.length),
    ...ended.map(wordEnded),
    merged.length > 0 && t('In {0} now, and no longer unapplied: {1}.', base, idsOf(merged).join(', ')),
    dropped.length > 0 &&
      t(
        'A force push has taken merged work out of {0}: {1}. To ship it again, name it in "junro pr".',
        base,
        idsOf(dropped).join(', '),
      ),
    behind && !apart && t('Runs go on from the merged version. Pull to bring it into {0}.', behind),
    apart &&
      t(
        'Runs cannot go on from the merged version yet. {0} Pull, and then use Apply (junro apply) to see what is left to mend.',
        wordCause(apart),
      ),
    added.length > 0 &&
      t('New cards from reviews and CI. Read each before you approve it: {0}.', idsOf(added).join(', ')),
    withdrawn.length > 0 &&
      t('Withdrawn, because what they quote is settled or has changed: {0}.', idsOf(withdrawn).join(', ')),
    ignored.length > 0 &&
      t(
        'Comments were left out, because their authors are not known to have write access: {0}.',
        ignored.join(', '),
      ),
    typeof remotes.github === 'string' &&
      ended.length < pulls.length &&
      t('Comments and CI were not read. That takes gh, signed in to the GitHub of this remote.'),
    failure && t('Comments and CI could not all be read. {0}', failure),
  ].flatMap((line) => line || []);
}

function wordEnded({ state, number, branch, base }: Pull): string {
  const name = number ? t('Pull request #{0}', number) : branch;
  if (state === 'merged') return t('{0} was merged into {1}.', name, base);
  return t(
    '{0} ended, and no merge was found. Its work stays as it is. If you have it in another form, use "junro apply --taken".',
    name,
  );
}
