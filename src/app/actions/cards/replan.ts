import { t } from '@vscode/l10n';
import {
  cardsToReplan,
  hasFinding,
  proposeReplan,
  replanBrief,
  ReplanForm,
} from '../../../core/attention/replan';
import { agentNamed } from '../../../core/board/journal';
import { refuse } from '../../../core/refusal';
import { askPlanner } from '../../cards/planner';
import { readReport } from '../../runs/run-files';
import { action } from '../action';

export const replan = action({
  name: 'replan',
  label: () => t('Replan with Agent'),
  icon: 'lightbulb-sparkle',
  place: ['research', 4],
  applies: ({ card }) => hasFinding(card),
  prominent: ({ card }) => card.status === 'attention',
  slow: true,
  verb: {
    name: 'replan',
    description: () => t("have an agent propose changes to the unfinished cards, from a card's finding"),
    startsAgents: true,
  },
  async run({ project, card, choices, watcher }) {
    const run = card.runs.at(-1);
    if (!run || !hasFinding(card)) refuse({ kind: 'no-report', id: card.id });
    const cards = cardsToReplan(await project.store.read(), card);
    const nothing = { cards: [], says: t('No unfinished card needs to change.') };
    if (cards.length === 0) return nothing;
    const finding = [card.proposal?.reason, (await readReport(project, run.id)) ?? run.summary];
    const brief = replanBrief(card, [...new Set(finding)].filter(Boolean).join('\n\n'), cards);
    const signal = watcher.signal ?? new AbortController().signal;
    const answer = await askPlanner(project, { brief, form: ReplanForm }, choices, { signal });
    const proposed = await project.store.update((board) =>
      proposeReplan(board, cards, answer, { who: agentNamed(choices.agent), at: Date.now() }),
    );
    if (proposed.length === 0) return nothing;
    return { cards: proposed, followedBy: 'applyProposal' };
  },
});
