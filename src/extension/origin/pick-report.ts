import { t } from '@vscode/l10n';
import { window } from 'vscode';
import { wordOrigin } from '../../app/wording/notices';
import { isUnread } from '../../core/attention/notices';
import { cardOf } from '../../core/board/board';
import type { Card } from '../../core/board/card';
import { CardRef, projectFrom } from '../card-ref';
import type { LiveProject } from '../live-project';
import { labelText } from '../text';
import type { Workspace } from '../workspace';

/** The card that `ref` names, or the person's pick of those with an answer: the unread first, then the newest. */
export async function answeredCard(
  workspace: Workspace,
  ref: unknown,
): Promise<{ live: LiveProject; card: Card } | undefined> {
  const live = await projectFrom(workspace, ref);
  if (!live) return undefined;
  const id = CardRef.safeParse(ref).data?.id;
  if (id !== undefined) return { live, card: cardOf(live.board, id) };
  const items = live.board.cards
    .flatMap((card) => {
      const run = card.runs.findLast(({ summary }) => summary);
      return run ? { card, run, unread: isUnread(card) } : [];
    })
    .sort((a, b) => Number(b.unread) - Number(a.unread) || b.run.startedAt - a.run.startedAt)
    .map(({ card, run, unread }) => ({
      card,
      label: `$(${unread ? 'circle-filled' : 'blank'}) ${labelText(card.title, 80)}`,
      description: labelText(
        card.origin.kind === 'selection' ? `${card.id} · ${wordOrigin(live.board, card)}` : card.id,
      ),
      detail: `$(blank) ${labelText(run.summary)}`,
    }));
  const picked = await window.showQuickPick(items, {
    placeHolder: items.length > 0 ? t('Which report?') : t('There is no report yet.'),
    matchOnDescription: true,
    matchOnDetail: true,
  });
  return picked && { live, card: picked.card };
}
