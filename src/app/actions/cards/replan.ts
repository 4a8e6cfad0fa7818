import { t } from '@vscode/l10n';
import {
  cardsToReplan,
  hasFinding,
  proposeReplan,
  replanBrief,
  ReplanForm,
} from '../../../core/attention/replan';
import type { Card } from '../../../core/board/card';
import { idsOf } from '../../../core/board/edits';
import { agentNamed } from '../../../core/board/journal';
import { type Refusal, refuse } from '../../../core/refusal';
import { askPlanner, type Request } from '../../cards/planner';
import { readReport } from '../../runs/run-files';
import { wordRefusal } from '../../wording/refusal';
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
    waitsForLimits: true,
  },
  async run({ project, card, choices, watcher, report }) {
    const run = card.runs.at(-1);
    if (!run || !hasFinding(card)) refuse({ kind: 'no-report', id: card.id });
    const cardsNow = async (): Promise<Card[]> => cardsToReplan(await project.store.read(), card);
    const first = await cardsNow();
    const nothing = t('No unfinished card needs to change.');
    if (first.length === 0) return { cards: [], says: nothing };
    const findings = [card.proposal?.reason, (await readReport(project, run.id)) ?? run.summary];
    const finding = [...new Set(findings)].filter(Boolean).join('\n\n');
    const tooLate = async (): Promise<Refusal & { ids: string[] }> => {
      const open = idsOf(await cardsNow());
      return { kind: 'replan-too-late', ids: idsOf(first).filter((id) => !open.includes(id)) };
    };

    let asked = first;
    const request = async (): Promise<Request> => {
      asked = await cardsNow();
      if (asked.length === 0) refuse(await tooLate());
      return { brief: replanBrief(card, finding, asked), form: ReplanForm };
    };
    const progress = { signal: watcher.signal ?? new AbortController().signal, onLimit: report };
    const { answer, agent } = await askPlanner(project, request, choices, progress);
    const late = await tooLate();
    const proposed = await project.store.update((board) =>
      proposeReplan(board, asked, answer, { who: agentNamed(agent), at: Date.now() }),
    );
    const says = late.ids.length > 0 ? wordRefusal(late) : undefined;
    if (proposed.length === 0) return { cards: [], says: says ?? nothing };
    return { cards: proposed, says, followedBy: 'applyProposal' };
  },
});
