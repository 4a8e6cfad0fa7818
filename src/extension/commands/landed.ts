import { t } from '@vscode/l10n';
import { commands } from 'vscode';
import { applyLanded, markApplied, reopenUnapplied } from '../../app/landing/apply';
import { unappliedWork } from '../../app/landing/unapplied';
import { landedDependents, revertCard } from '../../app/landing/undo';
import { wordSetupNeeded } from '../../app/wording/board';
import { wordCause } from '../../app/wording/run';
import { refusalOf } from '../../core/refusal';
import { landedRuns } from '../../core/run/run';
import { cardFrom, projectFrom, ProjectRef } from '../card-ref';
import type { CommandTable } from '../command';
import type { LiveProject } from '../live-project';
import type { Workspace } from '../workspace';
import type { Diffs } from './diffs';
import { cancellably, confirm, mention, nameOf, withProgress } from './prompts';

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
      if (live) await apply(live);
    },
    async 'junro.revertCard'(ref: unknown) {
      const found = await cardFrom(workspace, ref, {
        placeHolder: t('Revert which card?'),
        fits: ({ card }) => landedRuns(card).length > 0,
      });
      if (!found) return;
      const { live, card } = found;
      const dependents = landedDependents(live.board, card);
      const answer = await confirm(
        t('Revert {0}?', nameOf(card)),
        [
          t(
            'A commit that undoes it lands, and reaches your branch with the next Apply. The card comes back paused.',
          ),
          ...(dependents.length > 0
            ? [t('These cards were built on it, and are undone too: {0}', dependents.map(nameOf).join(', '))]
            : []),
        ].join('\n\n'),
        t('Revert'),
      );
      const withDependents = dependents.length > 0;
      if (answer)
        await cancellably(t('Reverting…'), (signal) =>
          revertCard(live.project, card.id, { signal, withDependents }),
        );
    },
  };
}

async function apply({ project }: LiveProject): Promise<void> {
  try {
    await cancellably(t('Applying…'), async (signal) => {
      const work = await applyLanded(project, { signal });
      if (!work) mention(t('There is nothing to apply.'));
      else if (work.setup) mention(wordSetupNeeded(work.setup));
    });
  } catch (error) {
    const refusal = refusalOf(error);
    if (refusal?.kind !== 'branch-apart') throw error;
    const [mend, taken] = [t('Have Agents Mend It'), t('I Took It In Myself')];
    const answer = await confirm(
      t('The landed work cannot go into {0} as it is.', refusal.branch),
      `${wordCause(refusal.cause)}\n\n${t('Agents can land each card again on your branch. If you have merged the work in another form, it is set aside instead.')}`,
      mend,
      taken,
    );
    if (answer === taken) await cancellably(t('Applying…'), (signal) => markApplied(project, { signal }));
    if (answer !== mend) return;
    await withProgress(t('Applying…'), () => reopenUnapplied(project));
    await commands.executeCommand('junro.sendReady', { root: project.root });
  }
}
