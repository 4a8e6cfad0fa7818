import { t } from '@vscode/l10n';
import {
  commands,
  Disposable,
  EventEmitter,
  ThemeColor,
  ThemeIcon,
  type TreeDataProvider,
  type TreeItem,
  TreeItemCollapsibleState,
  window,
} from 'vscode';
import { registerCommands } from '../command';
import { countCards } from '../card-counts';
import type { Workspace } from '../workspace';
import { dragToRank } from './ranking';
import type { Row } from './row';
import { rowsOf } from './rows';
import { cardTooltip } from './tooltip';

export function registerSidebar(workspace: Workspace): Disposable {
  const tree = new CardTree(workspace);
  const view = window.createTreeView('junro.cards', {
    treeDataProvider: tree,
    canSelectMany: true,
    dragAndDropController: dragToRank(workspace),
  });
  const context = new Map<string, boolean>();
  const setContext = (key: string, value: boolean): void => {
    if (context.get(key) !== value) void commands.executeCommand('setContext', key, value);
    context.set(key, value);
  };
  const changes = workspace.onDidChange(() => {
    tree.update();
    const { cards, running, attention, unread } = countCards(workspace.projects);
    const tooltip = t('Needing you: {0}. Unread: {1}.', attention, unread);
    view.badge = attention + unread > 0 ? { value: attention + unread, tooltip } : undefined;
    setContext('junro.hasCards', cards > 0);
    setContext('junro.running', running > 0);
  });
  void workspace.ready.then(() => setContext('junro.loaded', true));
  return Disposable.from(
    tree,
    view,
    changes,
    view.onDidChangeSelection(({ selection }) => (workspace.selection = selection)),
    registerCommands({ 'junro.showMore': (row: Row) => tree.showMore(row) }),
  );
}

class CardTree implements TreeDataProvider<Row>, Disposable {
  private readonly changes = new EventEmitter<void>();
  readonly onDidChangeTreeData = this.changes.event;
  private readonly pages = new Map<string, number>();
  private rows: Row[] = [];
  private drawn = '';

  constructor(private readonly workspace: Workspace) {}

  /** A redraw closes tooltips, so it is skipped when a run has changed only what the tree does not show. */
  update(): void {
    const { projects } = this.workspace;
    const rows = rowsOf(projects, (root, group) => this.pages.get(`${root} ${group}`) ?? 1);
    const drawn = JSON.stringify([rows, projects.map(({ board }) => board.journal.at(-1)?.seq)]);
    if (drawn === this.drawn) return;
    [this.rows, this.drawn] = [rows, drawn];
    this.changes.fire();
  }

  showMore({ root, group }: Row): void {
    const key = `${root} ${group}`;
    this.pages.set(key, (this.pages.get(key) ?? 1) + 1);
    this.update();
  }

  async getChildren(row?: Row): Promise<Row[]> {
    await this.workspace.ready;
    return row ? (row.children ?? []) : this.rows;
  }

  getTreeItem({
    key,
    root,
    id,
    group,
    label,
    description,
    tooltip,
    icon,
    traits,
    click,
    ...row
  }: Row): TreeItem {
    const { None, Collapsed, Expanded } = TreeItemCollapsibleState;
    return {
      id: key,
      label,
      description,
      tooltip,
      iconPath: icon && new ThemeIcon(icon[0], icon[1] ? new ThemeColor(icon[1]) : undefined),
      contextValue: traits?.join(' '),
      command: click && {
        title: label,
        command: click.command,
        arguments: [{ root, group, id: click.id ?? id }],
      },
      collapsibleState: row.children ? (row.folded ? Collapsed : Expanded) : None,
    };
  }

  resolveTreeItem(item: TreeItem, { root, id }: Row): TreeItem {
    const live = this.workspace.find(root);
    return live && id ? { ...item, tooltip: cardTooltip(live, id) } : item;
  }

  dispose(): void {
    this.changes.dispose();
  }
}
