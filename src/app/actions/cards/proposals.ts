import { t } from '@vscode/l10n';
import * as z from 'zod';
import { refuse } from '../../../core/refusal';
import { shorten } from '../../../core/run/prose';
import { acceptProposal, dismissProposal as dismiss } from '../../landing/review';
import { nameOf } from '../../wording/board';
import { wordProposal } from '../../wording/run';
import { action, isIdle } from '../action';

export const applyProposal = action({
  name: 'applyProposal',
  label: () => t('Apply Proposed Change…'),
  icon: 'lightbulb',
  place: ['review', 5],
  applies: ({ card }) => !!card.proposal,
  prominent: isIdle,
  next: 'apply-proposal',
  typed: 'accept --proposal ID',
  args: z.object({ dismissed: z.boolean().optional() }),
  async ask(dialogs, { card }) {
    const proposal = card.proposal ?? refuse({ kind: 'no-proposal', id: card.id });
    const steps = wordProposal(proposal).map((step) => `• ${shorten(step, 400)}`);
    const answer = await dialogs.confirm(
      t('An agent proposes a change to {0}', nameOf(card)),
      `${shorten(proposal.reason, 800)}\n\n${steps.join('\n')}`.trim(),
      t('Apply Proposed Change'),
      t('Dismiss'),
    );
    return answer ? { dismissed: answer === t('Dismiss') } : undefined;
  },
  run: async ({ project, card }, { dismissed }) => ({
    cards: [await (dismissed ? dismiss : acceptProposal)(project, card.id)],
  }),
});

export const dismissProposal = action({
  name: 'dismissProposal',
  label: () => t('Dismiss Proposed Change'),
  place: ['review', 6],
  applies: ({ card }) => !!card.proposal,
  run: async ({ project, card }) => ({ cards: [await dismiss(project, card.id)] }),
});
