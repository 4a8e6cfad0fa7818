import { t } from '@vscode/l10n';
import { commands, CommentThreadCollapsibleState, Range, TextEditorRevealType, window } from 'vscode';
import { followMovedFile, setDismissed } from '../../app/research/threads';
import { markRead } from '../../app/attention/unread';
import { wordOrigin } from '../../app/wording/notices';
import { threadIdOf } from '../../core/attention/threads';
import type { Card } from '../../core/board/card';
import { refTo } from '../card-ref';
import { toastText } from '../text';
import { type Place, placeOf, rangeOf } from './place';
import type { Threads } from './threads';

/** Shows where a card was asked for, with its answer. If that place is gone, shows the report instead. */
export async function goToOrigin(threads: Threads, card: Card): Promise<void> {
  const { live } = threads;
  const { origin } = card;
  if (origin.kind !== 'selection' && origin.kind !== 'plan') {
    const target = origin.kind === 'card' ? live.board.cards.find(({ id }) => id === origin.id) : card;
    if (!target) return openInstead(threads, card, origin.kind === 'card' ? origin.id : card.id);
    return commands.executeCommand('junro.openCard', refTo(live, target));
  }

  let place: Place | undefined = await placeOf(live.project, origin);
  if (!place && origin.kind === 'selection') {
    const path = await followMovedFile(live.project, origin);
    if (path) place = await placeOf(live.project, { ...origin, path });
  }
  if (!place) return openInstead(threads, card, wordOrigin(live.board, card));
  if (card.dismissed) await setDismissed(live.project, threadIdOf(card), false);
  await live.refresh().then(threads.look);
  const shown = threads.shown.get(threadIdOf(card));
  if (shown) shown.widget.collapsibleState = CommentThreadCollapsibleState.Expanded;
  const { start } = rangeOf(shown?.place ?? place);
  const editor = await window.showTextDocument(place.uri, { selection: new Range(start, start) });
  editor.revealRange(new Range(start, start), TextEditorRevealType.AtTop);
  if (shown) await markRead(live.project, card.id);
}

async function openInstead({ live }: Threads, card: Card, origin: string): Promise<void> {
  await commands.executeCommand('junro.openReport', refTo(live, card));
  void window.showInformationMessage(toastText(t('{0} is gone, so here is the report.', origin)));
}
