import { t } from '@vscode/l10n';
import { commands, CommentThreadCollapsibleState, Range, TextEditorRevealType, window } from 'vscode';
import { setDismissed } from '../../app/research/threads';
import { markRead } from '../../app/attention/unread';
import { wordOrigin } from '../../app/wording/notices';
import { threadIdOf } from '../../core/attention/threads';
import type { Card } from '../../core/board/card';
import { refTo } from '../card-ref';
import { toastText } from '../text';
import { placeOf, rangeOf } from './place';
import type { Threads } from './threads';

/** The answer is drawn below the asked lines, so no more than this many of them are kept above it. */
const LINES_ABOVE_ANSWER = 4;

/** Shows where a card was asked for, with its answer. If that place is gone, shows the report instead. */
export async function goToOrigin(threads: Threads, card: Card): Promise<void> {
  const { live } = threads;
  const { origin } = card;
  if (origin.kind !== 'selection' && origin.kind !== 'plan') {
    const target = origin.kind === 'card' ? live.board.cards.find(({ id }) => id === origin.id) : card;
    if (!target) return openInstead(threads, card, origin.kind === 'card' ? origin.id : card.id);
    await commands.executeCommand('junro.openCard', refTo(live, target));
    // An archived question has been tidied away from the card that it was about.
    if (card.status === 'archived' && target !== card)
      await commands.executeCommand('junro.openReport', refTo(live, card));
    return;
  }

  const id = threadIdOf(card);
  if (card.runs.some(({ edits }) => !edits)) threads.requested.add(id);
  if (card.dismissed) await setDismissed(live.project, id, false);
  await live.refresh();
  await threads.placeAgain(id);
  const shown = threads.shown.get(id);
  const place = shown?.place ?? (await placeOf(live.project, origin));
  if (!place) return openInstead(threads, card, wordOrigin(live.board, card));
  if (shown) shown.widget.collapsibleState = CommentThreadCollapsibleState.Expanded;
  const { start, end } = rangeOf(place);
  const editor = await window.showTextDocument(place.uri, { selection: new Range(start, start) });
  const top = shown ? Math.max(start.line, end.line - LINES_ABOVE_ANSWER) : start.line;
  editor.revealRange(new Range(top, 0, top, 0), TextEditorRevealType.AtTop);
  if (shown) await markRead(live.project, card.id);
}

async function openInstead({ live }: Threads, card: Card, origin: string): Promise<void> {
  await commands.executeCommand('junro.openReport', refTo(live, card));
  void window.showInformationMessage(toastText(t('{0} is gone, so here is the report.', origin)));
}
