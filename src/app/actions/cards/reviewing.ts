import { t } from '@vscode/l10n';
import * as z from 'zod';
import { hasUnlandedWork } from '../../../core/board/work';
import { landedRuns } from '../../../core/run/run';
import { acceptProposals, acceptWork, discardWork } from '../../landing/review';
import { landedDependents, revertCard as revert } from '../../landing/undo';
import { nameOf } from '../../wording/board';
import { action, type Call, isUpForReview, type Performed, type Situation } from '../action';

const hasKeptWork = ({ card, git }: Situation): boolean =>
  git && card.status !== 'running' && hasUnlandedWork(card);
const hasLandedWork = ({ card, git }: Situation): boolean =>
  git && card.status !== 'running' && landedRuns(card).length > 0;

export const reviewChanges = action({
  name: 'reviewChanges',
  label: () => t('Review Changes'),
  buttonLabel: ({ runs }) =>
    runs.at(-1)?.cause?.kind === 'no-diff' ? t('Review Answer') : t('Review Changes'),
  icon: 'diff-multiple',
  place: ['review', 1],
  applies: (situation) => isUpForReview(situation) || hasKeptWork(situation) || hasLandedWork(situation),
  prominent: isUpForReview,
  next: 'review',
  typed: 'diff ID',
});

async function landWork({ project, card, choices }: Call): Promise<Performed> {
  const live = await acceptWork(project, card.id, choices);
  return { cards: [card], sent: live && { started: [live], heldBack: [], unseenFiles: [] } };
}

export const accept = action({
  name: 'accept',
  label: () => t('Accept'),
  place: ['review', 2],
  applies: (situation) =>
    isUpForReview(situation) || (hasKeptWork(situation) && situation.waitingFor.length === 0),
  prominent: isUpForReview,
  verb: {
    name: 'accept',
    description: () => t('land work that awaits review'),
    options: () => [['--proposal', t("make the agent's proposed change to the cards instead")]],
  },
  args: z.object({ proposal: z.boolean().optional() }),
  run: async (call, { proposal }) =>
    proposal ? { cards: await acceptProposals(call.project, [call.card.id]) } : landWork(call),
});

export const discard = action({
  name: 'discard',
  label: () => t('Discard…'),
  buttonLabel: () => t('Discard Work'),
  place: ['review', 4],
  applies: hasKeptWork,
  verb: { name: 'discard', description: () => t("throw away a card's unlanded work, and pause it") },
  async ask(dialogs, { card }) {
    const detail = t('Its changes are deleted for good. The card stays, paused.');
    return (await dialogs.confirm(t('Discard the work of {0}?', nameOf(card)), detail, t('Discard')))
      ? {}
      : undefined;
  },
  run: async ({ project, card }) => ({ cards: [await discardWork(project, card.id)] }),
});

export const openPullRequest = action({
  name: 'openPullRequest',
  label: () => t('Open Pull Request…'),
  place: ['review', 8],
  applies: hasLandedWork,
  many: true,
  typed: 'pr ID',
});

export const revertCard = action({
  name: 'revertCard',
  label: () => t('Revert Landed Card…'),
  place: ['review', 7],
  applies: hasLandedWork,
  slow: true,
  verb: {
    name: 'revert',
    description: () => t('undo a landed card by a revert commit, and pause it'),
    options: () => [['--with-dependents', t('also undo the landed cards that were built on it')]],
  },
  args: z.object({ withDependents: z.boolean().optional() }),
  async ask(dialogs, { project, card }) {
    const dependents = landedDependents(await project.store.read(), card).map(nameOf);
    const withDependents = dependents.length > 0;
    const detail = [
      t(
        'A commit that undoes it lands, and reaches your branch with the next Apply. The card comes back paused.',
      ),
      withDependents && t('These cards were built on it, and are undone too: {0}', dependents.join(', ')),
    ];
    const agreed = await dialogs.confirm(
      t('Revert {0}?', nameOf(card)),
      detail.filter(Boolean).join('\n\n'),
      t('Revert'),
    );
    return agreed ? { withDependents } : undefined;
  },
  run: async ({ project, card, watcher }, args) => ({
    cards: await revert(project, card.id, { ...args, ...watcher }),
  }),
});
