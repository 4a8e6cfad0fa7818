import { t } from '@vscode/l10n';
import { applyLanded, revertCard, unappliedWork } from '../../app/landing/landed';
import { cardFrom, projectFrom, ProjectRef } from '../card-ref';
import type { CommandTable } from '../command';
import type { Workspace } from '../workspace';
import type { Diffs } from './diffs';
import { confirm, mention, nameOf, withProgress } from './prompts';

/** What the person does with work that has landed. */
export function landedCommands(workspace: Workspace, diffs: Diffs): CommandTable {
  return {
    async 'junro.reviewLanded'(ref: unknown) {
      const live = await projectFrom(workspace, ref);
      if (!live) return;
      const { project, board } = live;
      const work = await withProgress(t('Reading the changes…'), () => unappliedWork(project, board));
      if (!work) return mention(t('There is nothing to apply.'));
      if (work.diff.changes.length === 0)
        return mention(t('Taken together, what has landed changes no file.'));
      await diffs.open(live, t('Landed in {0}, not applied', project.name), work.diff, {
        root: project.root,
        // More may land meanwhile: that is no reason to take the diff from under the person's eyes.
        isCurrent: () => live.board.base?.commit === board.base?.commit,
      });
    },
    async 'junro.apply'(ref: unknown) {
      const live = await projectFrom(workspace, ProjectRef.safeParse(ref).data ?? diffs.inFront);
      if (live && !(await withProgress(t('Applying…'), () => applyLanded(live.project))))
        mention(t('There is nothing to apply.'));
    },
    async 'junro.revertCard'(ref: unknown) {
      const found = await cardFrom(workspace, ref, {
        placeHolder: t('Revert which card?'),
        fits: ({ card }) => card.status !== 'open' && card.runs.at(-1)?.outcome === 'landed',
      });
      if (!found) return;
      const answer = await confirm(
        t('Revert {0}?', nameOf(found.card)),
        t(
          'A commit that undoes it lands, and reaches your branch with the next Apply. The card comes back paused.',
        ),
        t('Revert'),
      );
      if (answer) await withProgress(t('Reverting…'), () => revertCard(found.live.project, found.card.id));
    },
  };
}
