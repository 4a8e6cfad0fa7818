import { join } from 'node:path';
import { commands, Disposable, type Tab, Uri, window, workspace as editorWorkspace } from 'vscode';
import * as z from 'zod';
import { type Diff, textAt } from '../../app/landing/diff';
import type { LiveProject } from '../live-project';
import type { Workspace } from '../workspace';

const SCHEME = 'junro-diff';
const Side = z.object({ root: z.string(), revision: z.string().regex(/^[0-9a-f]+\^?$/), path: z.string() });

/** Work that awaits a decision: a card's, or with no `id` all that has landed. */
export interface Review {
  root: string;
  id?: string;
  /** Once this is false the diff is closed, so that its buttons never decide on work that it does not show. */
  isCurrent: () => boolean;
}

/** Shows diffs in the editor's multi-file view, and knows which review is in front. */
export class Diffs implements Disposable {
  private readonly reviews = new Map<string, Review>();
  private readonly owned: Disposable;

  constructor(workspace: Workspace) {
    this.owned = Disposable.from(
      editorWorkspace.registerTextDocumentContentProvider(SCHEME, {
        provideTextDocumentContent({ query }) {
          const { root, revision, path } = Side.parse(JSON.parse(query));
          const live = workspace.find(root);
          return live && textAt(live.project, revision, path);
        },
      }),
      window.tabGroups.onDidChangeTabs(() => this.offerButtons()),
      window.tabGroups.onDidChangeTabGroups(() => this.offerButtons()),
      workspace.onDidChange(() => this.closeOutdated()),
    );
  }

  get inFront(): Review | undefined {
    const tab = window.tabGroups.activeTabGroup.activeTab;
    return tab && [...this.reviews].find(([title]) => shows(tab, title))?.[1];
  }

  async open({ project: { root } }: LiveProject, title: string, diff: Diff, review?: Review): Promise<void> {
    const files = diff.changes.map(({ path, status }) => {
      const file = Uri.file(join(root, path));
      const at = (revision: string): Uri =>
        file.with({ scheme: SCHEME, query: JSON.stringify({ root, revision, path }) });
      return [
        file,
        status === 'added' ? undefined : at(diff.from),
        status === 'deleted' ? undefined : at(diff.to),
      ];
    });
    await this.close(title);
    if (review) this.reviews.set(title, review);
    await commands.executeCommand('vscode.changes', title, files);
  }

  dispose(): void {
    this.owned.dispose();
  }

  private async close(title: string): Promise<void> {
    this.reviews.delete(title);
    const tabs = window.tabGroups.all.flatMap((group) => group.tabs).filter((tab) => shows(tab, title));
    if (tabs.length > 0) await window.tabGroups.close(tabs, true);
  }

  private closeOutdated(): void {
    for (const [title, review] of this.reviews) if (!review.isCurrent()) void this.close(title);
  }

  private offerButtons(): void {
    const review = this.inFront;
    void commands.executeCommand('setContext', 'junro.reviewing', review && (review.id ? 'card' : 'landed'));
  }
}

/** The stable API tells nothing of a multi-file diff's tab but its label: the title, then the number of files. */
const shows = (tab: Tab, title: string): boolean => tab.label.startsWith(title);
