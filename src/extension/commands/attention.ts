import { t } from '@vscode/l10n';
import {
  acceptProposal,
  allowCommand,
  answerCard,
  deniedCommands,
  dismissProposal,
  retryCard,
  type RetryChanges,
} from '../../app/landing/review';
import { wordProposal } from '../../app/wording/run';
import type { Card } from '../../core/board/card';
import type { Standing } from '../../core/board/groups';
import { openQuestion } from '../../core/board/replies';
import { refuse } from '../../core/refusal';
import { cardFrom, cardsFrom } from '../card-ref';
import type { CommandTable } from '../command';
import type { LiveProject } from '../live-project';
import { choices } from '../settings';
import type { Terminals } from '../terminals/terminals';
import { oneLine } from '../text';
import type { Workspace } from '../workspace';
import { askAnswer } from './answer';
import { confirm, nameOf } from './prompts';
import { start } from './run';

export const needsAttention = ({ group }: Standing): boolean => group === 'attention';
const hasProposal = ({ card }: Standing): boolean => !!card.proposal;

/** Runs a card again on the work that it has so far. */
export const rerun = (
  live: LiveProject,
  terminals: Terminals,
  card: Card,
  next?: RetryChanges,
): Promise<void> =>
  start(live, terminals, () => retryCard(live.project, card.id, choices(live.project.root), next));

/** The ways out of Needs Attention that take no look at a diff. */
export function attentionCommands(workspace: Workspace, terminals: Terminals): CommandTable {
  const again =
    (placeHolder: string, next?: RetryChanges) =>
    async (...args: unknown[]): Promise<void> => {
      const found = await cardsFrom(workspace, args, { placeHolder, fits: needsAttention });
      if (found) for (const card of found.cards) await rerun(found.live, terminals, card, next);
    };
  return {
    async 'junro.answer'(ref: unknown) {
      const found = await cardFrom(workspace, ref, {
        placeHolder: t('Answer the question of which card?'),
        fits: ({ card }) => !!openQuestion(card),
      });
      const text = found && (await askAnswer(found.card));
      if (found && text) await answerCard(found.live.project, found.card.id, text);
    },
    'junro.retry': again(t('Retry which card?')),
    'junro.rerunAsResearch': again(t('Rerun which card as research?'), { workflow: 'research' }),
    async 'junro.allowCommand'(ref: unknown) {
      const found = await cardFrom(workspace, ref, {
        placeHolder: t('Allow the command of which card?'),
        fits: (standing) => needsAttention(standing) && !!standing.card.runs.at(-1)?.denied?.length,
      });
      if (found && (await allow(found.live, found.card))) await rerun(found.live, terminals, found.card);
    },
    async 'junro.applyProposal'(ref: unknown) {
      const found = await cardFrom(workspace, ref, {
        placeHolder: t('Look at which proposal?'),
        fits: hasProposal,
      });
      if (found) await decideOnProposal(found.live, found.card);
    },
    async 'junro.dismissProposal'(ref: unknown) {
      const found = await cardFrom(workspace, ref, {
        placeHolder: t('Dismiss which proposal?'),
        fits: hasProposal,
      });
      if (found) await dismissProposal(found.live.project, found.card.id);
    },
  };
}

/** The commands are an agent's own words, so the person sees each in full before it is allowed. */
async function allow({ project }: LiveProject, card: Card): Promise<boolean> {
  const denied = deniedCommands(card);
  const answer = await confirm(
    t('Let agents run this in {0} from now on?', project.name),
    [...denied, t('It is saved under "allowedCommands" in .junro/config.json.')].join('\n\n'),
    t('Allow and Retry'),
  );
  if (answer) for (const command of denied) await allowCommand(project, command);
  return answer !== undefined;
}

async function decideOnProposal({ project }: LiveProject, card: Card): Promise<void> {
  const proposal = card.proposal ?? refuse({ kind: 'no-proposal', id: card.id });
  const steps = wordProposal(proposal).map((step) => `• ${oneLine(step, 400)}`);
  const [apply, dismiss] = [t('Apply Proposed Change'), t('Dismiss')];
  const answer = await confirm(
    t('An agent proposes a change to {0}', nameOf(card)),
    `${oneLine(proposal.reason, 800)}\n\n${steps.join('\n')}`.trim(),
    apply,
    dismiss,
  );
  if (answer === apply) await acceptProposal(project, card.id);
  if (answer === dismiss) await dismissProposal(project, card.id);
}
