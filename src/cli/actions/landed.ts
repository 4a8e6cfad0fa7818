import { t } from '@vscode/l10n';
import { applyLanded, markApplied, reopenUnapplied } from '../../app/landing/apply';
import type { Project } from '../../app/project';
import { wordSetupNeeded } from '../../app/wording/board';
import { idsOf } from '../../core/board/edits';
import { usualChoices } from '../../core/run/choices';
import { type Reply, watching } from '../output';
import { followToDigest } from './run';

export async function apply(
  project: Project,
  { taken, mend }: { taken?: boolean; mend?: boolean },
): Promise<Reply> {
  if (mend) return landAgain(project);
  const applied = taken ? undefined : await applyLanded(project, watching());
  const marked = taken ? await markApplied(project, watching()) : undefined;
  const work = marked ?? applied;
  const [cards, setup] = [work?.cards ?? [], applied?.setup];
  return {
    json: { applied: idsOf(cards), branch: work?.branch, setup },
    text: () => [
      !work && t('There is nothing to apply.'),
      applied && t('Applied to {0}. Cards: {1}.', applied.branch, cards.length),
      marked &&
        (marked.setAside
          ? t(
              'Taken as applied to {0}, and set aside under junro/old/. Cards: {1}.',
              marked.branch,
              cards.length,
            )
          : t('Taken as applied to {0}: {1}.', marked.branch, idsOf(cards).join(', '))),
      setup && wordSetupNeeded(setup),
    ],
  };
}

async function landAgain(project: Project): Promise<Reply> {
  const before = await project.store.read();
  const ids = idsOf(await reopenUnapplied(project));
  return followToDigest(project, before, { runs: [], queue: { ids, choices: usualChoices(before) } });
}
