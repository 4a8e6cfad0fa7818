import { t } from '@vscode/l10n';
import { Disposable, EventEmitter, ThemeIcon, type TreeItem, window } from 'vscode';
import type { Inbox } from '../../app/projects/inbox';
import { wordError } from '../../app/wording/refusal';
import type { Card } from '../../core/board/card';
import { coalesce } from '../../app/coalesce';
import type { Programs } from '../programs';
import { markdown, markdownText, oneLine } from '../text';

/** The Inbox in the sidebar. It is the same in every window. */
export function showInbox(inbox: Inbox, programs: Programs): Disposable {
  let cards: Card[] = [];
  const changes = new EventEmitter<undefined>();
  const view = window.createTreeView<Card>('junro.inbox', {
    canSelectMany: true,
    treeDataProvider: { onDidChangeTreeData: changes.event, getChildren: () => cards, getTreeItem: itemOf },
  });
  const refresh = coalesce(async () => {
    try {
      // Finishing a move may give autopilot a card to start.
      await programs.install();
      [cards, view.message] = [await inbox.cards(), undefined];
    } catch (error) {
      [cards, view.message] = [[], wordError(error)];
    }
    // The count is in the title, because the editor hides the description of a collapsed view.
    view.title = cards.length > 0 ? t('Inbox ({0})', cards.length) : t('Inbox');
    changes.fire(undefined);
  });
  return Disposable.from(view, changes, new Disposable(inbox.store.watch(() => void refresh())));
}

const itemOf = ({ id, title, body, moving }: Card): TreeItem => ({
  id,
  label: oneLine(title),
  description: moving && t('on its way to {0}', moving.root),
  tooltip: markdown(markdownText(title), markdownText(body.slice(0, 2000))),
  iconPath: new ThemeIcon('lightbulb'),
});
