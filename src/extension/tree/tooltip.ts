import { t } from '@vscode/l10n';
import type { MarkdownString } from 'vscode';
import { wordUnapproved } from '../../app/wording/notices';
import { wordGroup, wordHeldBack } from '../../app/wording/board';
import { wordAgent, wordEnding, wordRunState, wordUsage } from '../../app/wording/run';
import { wordReason, wordWorkflow } from '../../app/wording/workflow';
import { cardsById } from '../../core/board/board';
import type { Card } from '../../core/board/card';
import { isFinished, standingOf } from '../../core/board/groups';
import type { Run } from '../../core/run/run';
import type { LiveProject } from '../live-project';
import { markdown, markdownText, oneLine } from '../text';
import { heldBackIn } from './rows';

const line = (icon: string, text: string): string => `$(${icon}) ${markdownText(oneLine(text, 400))}`;

export function cardTooltip(live: LiveProject, id: string): MarkdownString | undefined {
  const byId = cardsById(live.board);
  const card = byId.get(id);
  if (!card) return undefined;
  const { group } = standingOf(card, byId);
  const held = heldBackIn(live).get(id);
  const run = card.runs.at(-1);
  const workflow = card.workflowReason
    ? t('Suggested workflow: {0}. {1}', wordWorkflow(card.workflow), wordReason(card.workflowReason))
    : t('Workflow: {0}', wordWorkflow(card.workflow));
  const agent = [card.agent, card.model].filter(Boolean).join(' · ');
  return markdown(
    `**${markdownText(oneLine(card.title, 500))}**  \n${markdownText(`${id} · ${wordGroup(group)}`)}`,
    markdownText(oneLine(card.body, 300)),
    [
      line('symbol-event', workflow),
      agent && line('hubot', agent),
      held && line('watch', wordHeldBack(held)),
      card.unapproved && line('hubot', wordUnapproved(card)),
      card.proposal && line('lightbulb', t('An agent proposes a change: {0}', card.proposal.reason)),
    ]
      .filter(Boolean)
      .join('  \n'),
    card.after.map((other) => prerequisiteLine(other, byId.get(other))).join('  \n'),
    run && runLines(run),
  );
}

function prerequisiteLine(id: string, card?: Card): string {
  if (!card) return line('debug-disconnect', t('After {0}, which was deleted', id));
  return line(isFinished(card) ? 'pass' : 'lock', t('After {0}: {1}', id, oneLine(card.title, 80)));
}

function runLines(run: Run): string {
  const state = wordRunState(run);
  const facts = [state, wordAgent(run), wordUsage(run.usage)].filter(Boolean).join(' · ');
  return `${line('history', facts)}  \n${markdownText(oneLine(run.outcome ? wordEnding(run) : '', 400))}`;
}
