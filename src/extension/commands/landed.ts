import { t } from '@vscode/l10n';
import { commands } from 'vscode';
import { applyLanded, markApplied, reopenUnapplied } from '../../app/landing/apply';
import { unappliedWork } from '../../app/landing/unapplied';
import { wordSetupNeeded } from '../../app/wording/board';
import { wordCause } from '../../app/wording/cause';
import { refusalOf } from '../../core/refusal';
import { projectFrom, ProjectRef, refTo } from '../card-ref';
import type { CommandTable } from '../command';
import type { LiveProject } from '../live-project';
import type { Workspace } from '../workspace';
import { type Diffs, reviewOf } from './diffs';
import { cancellably, confirm, mention, withProgress } from './prompts';

/** What the person does with work that has landed. */
export function landedCommands(workspace: Workspace, diffs: Diffs): CommandTable {
  return {
    async 'junro.reviewLanded'(ref: unknown) {
      const live = await projectFrom(workspace, ref);
      if (!live) return;
      const { project, board } = live;
      const review = reviewOf(live);
      const work = await withProgress(t('Reading the changes…'), () => unappliedWork(project, board));
      if (!work) return mention(t('There is nothing to apply.'));
      if (work.diff.changes.length === 0)
        return mention(t('Taken together, what has landed changes no file.'));
      await diffs.open(live, t('Landed in {0}, not applied', project.name), work.diff, review);
    },
    async 'junro.apply'(ref: unknown) {
      const live = await projectFrom(workspace, ProjectRef.safeParse(ref).data ?? diffs.inFront);
      if (live) await apply(live);
    },
    async 'junro.markTaken'(ref: unknown) {
      const live = await projectFrom(workspace, ref);
      const answer =
        live &&
        (await confirm(
          t('Does your branch have the landed work in another form?'),
          t(
            'All that is unapplied is then set aside under junro/old/, and runs go on from your branch. Your files do not change.',
          ),
          t('I Took It In Myself'),
        ));
      if (answer) await markTaken(live);
    },
  };
}

const markTaken = ({ project }: LiveProject): Thenable<void> =>
  cancellably(t('Applying…'), async (signal) => {
    if (!(await markApplied(project, { signal }))) mention(t('There is nothing to apply.'));
  });

async function apply(live: LiveProject): Promise<void> {
  const { project } = live;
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
    if (answer === taken) await markTaken(live);
    if (answer !== mend) return;
    const reopened = await withProgress(t('Applying…'), () => reopenUnapplied(project));
    await live.refresh();
    const ready = live.groups.ready.filter(({ card }) => reopened.some(({ id }) => id === card.id));
    const refs = ready.map(({ card }) => refTo(live, card));
    if (refs.length > 0) await commands.executeCommand('junro.sendCard', refs[0], refs);
  }
}
