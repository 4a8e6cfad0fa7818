import { t } from '@vscode/l10n';
import { type QuickPickItem, QuickPickItemKind, window } from 'vscode';
import { markDigestSeen } from '../../app/attention/unread';
import { wordGroup } from '../../app/wording/board';
import { wordNeed, wordTotals } from '../../app/wording/notices';
import { wordWorthALook } from '../../app/wording/proof';
import { wordHalt, wordOutcome } from '../../app/wording/run';
import { digestFrom, questionsFirst } from '../../core/attention/digest';
import { needingYou } from '../../core/attention/notices';
import type { Card } from '../../core/board/card';
import { projectFrom } from '../card-ref';
import { labelText } from '../text';
import type { Workspace } from '../workspace';
import { type Action, bestAction, openCard, openReport, perform } from './actions';

type Item = QuickPickItem & { action?: Action };

/** What needs the person, what landed and what was reported, since they last looked. */
export async function showDigest(workspace: Workspace, ref?: unknown): Promise<void> {
  const live = await projectFrom(workspace, ref);
  if (!live) return;
  const { board, unapplied, project } = live;
  const digest = { ...digestFrom(board), attention: questionsFirst(needingYou(board)) };
  const gist = (card: Card): string => {
    const run = card.runs.findLast(({ summary }) => summary);
    return run ? [...wordWorthALook(run).map((text) => `⚠ ${text}`), run.summary].join(' · ') : '';
  };
  const apply = { title: t('Apply'), command: 'junro.apply', ref: { root: project.root } };
  const items: Item[] = [
    ...section(
      wordGroup('attention'),
      digest.attention.map((card) => row('warning', card, wordNeed(card), bestAction(live, card))),
    ),
    ...section(
      wordOutcome('reported'),
      digest.reported.map((card) => row('file-text', card, gist(card), openReport(live, card))),
    ),
    ...section(wordOutcome('landed'), [
      ...digest.landed.map((card) => row('check', card, gist(card), openCard(live, card))),
      ...(unapplied
        ? [
            {
              label: `$(git-merge) ${labelText(t('Apply the landed work to {0}', unapplied.branch))}`,
              action: apply,
            },
          ]
        : []),
    ]),
  ];
  const hint =
    items.length > 0 ? t('Choose a card to act on') : t('Nothing has happened, and nothing needs you.');
  const picked = await window.showQuickPick(items, {
    title: wordTotals(digest),
    placeHolder: board.halt ? labelText(wordHalt(board.halt)) : hint,
    matchOnDescription: true,
    matchOnDetail: true,
  });
  await markDigestSeen(project, board);
  await perform(picked?.action);
}

const section = (label: string, items: Item[]): Item[] =>
  items.length > 0 ? [{ label, kind: QuickPickItemKind.Separator }, ...items] : [];

const row = (icon: string, card: Card, detail: string, action: Action): Item => ({
  label: `$(${icon}) ${labelText(card.title, 80)}`,
  description: `${card.id} · ${action.title}`,
  detail: labelText(detail),
  action,
});
