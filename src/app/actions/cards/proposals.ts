import { t } from '@vscode/l10n';
import * as z from 'zod';
import { idsOf } from '../../../core/board/edits';
import { refuse } from '../../../core/refusal';
import { shorten } from '../../../core/run/prose';
import { acceptProposals, dismissProposals } from '../../landing/review';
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
  many: true,
  typed: 'accept --proposal ID',
  verb: {
    name: 'apply-proposal',
    description: () => t('make the changes that agents have proposed to these cards'),
  },
  args: z.object({ dismissed: z.boolean().optional() }),
  async ask(dialogs, { card, cards }) {
    const room = Math.max(120, 800 / cards.length);
    const described = cards.map((each) => {
      const proposal = each.proposal ?? refuse({ kind: 'no-proposal', id: each.id });
      const steps = wordProposal(proposal).map((step) => `• ${shorten(step, room)}`);
      return [cards.length > 1 && nameOf(each), shorten(proposal.reason, room), ...steps]
        .filter(Boolean)
        .join('\n');
    });
    const answer = await dialogs.confirm(
      cards.length > 1
        ? t('An agent proposes changes to {0} cards', cards.length)
        : t('An agent proposes a change to {0}', nameOf(card)),
      described.join('\n\n'),
      t('Apply Proposed Change'),
      t('Dismiss'),
    );
    return answer ? { dismissed: answer === t('Dismiss') } : undefined;
  },
  run: async ({ project, cards }, { dismissed }) => ({
    cards: await (dismissed ? dismissProposals : acceptProposals)(project, idsOf(cards)),
  }),
});

export const dismissProposal = action({
  name: 'dismissProposal',
  label: () => t('Dismiss Proposed Change'),
  place: ['review', 6],
  applies: ({ card }) => !!card.proposal,
  run: async ({ project, card }) => ({ cards: await dismissProposals(project, [card.id]) }),
});
