import { join } from 'node:path';
import { commands, Disposable, type Memento, type Tab, Uri, window } from 'vscode';
import * as z from 'zod';
import type { Diff } from '../../app/landing/diff';
import type { Card } from '../../core/board/card';
import { hasUnlandedWork } from '../../core/board/work';
import { landedRuns } from '../../core/run/run';
import type { LiveProject } from '../live-project';
import { registerRevisionFiles } from '../review/revision-files';
import { uriOf } from '../review/revision-uri';
import type { Workspace } from '../workspace';

const KEY = 'reviews';

/** The work that a diff shows: a card's, or with no `id` all that has landed. */
const Review = z.object({
  root: z.string(),
  id: z.string().optional(),
  /** Which buttons the diff has. */
  kind: z.enum(['card', 'landedCard', 'landed']),
  /** Once this changes the diff is closed, so that its buttons never decide on work that it does not show. */
  version: z.string(),
});
type Review = z.infer<typeof Review>;

/** Call it before the diff is read, so that a change in between closes the diff. */
export function reviewOf({ project: { root }, board }: LiveProject, card?: Card): Review {
  // More may land meanwhile: that is no reason to take the diff from under the person's eyes.
  if (!card) return { root, kind: 'landed', version: board.base?.commit ?? '' };
  const kind = hasUnlandedWork(card) ? 'card' : 'landedCard';
  const version = [kind, card.status, card.runs.at(-1)?.id, landedRuns(card).length].join(' ');
  return { root, id: card.id, kind, version };
}

/** Shows diffs in the editor's multi-file view, and knows which review is in front, also after a reload. */
export class Diffs implements Disposable {
  private readonly reviews: Map<string, Review>;
  private readonly owned: Disposable;

  constructor(
    workspace: Workspace,
    private readonly memento: Memento,
  ) {
    this.reviews = new Map(z.array(z.tuple([z.string(), Review])).safeParse(memento.get(KEY)).data);
    this.owned = Disposable.from(
      registerRevisionFiles(workspace),
      window.tabGroups.onDidChangeTabs(() => this.offerButtons()),
      window.tabGroups.onDidChangeTabGroups(() => this.offerButtons()),
      workspace.onDidChange(() => workspace.projects.forEach((live) => this.closeOutdated(live))),
    );
    this.offerButtons();
  }

  get inFront(): Review | undefined {
    const tab = window.tabGroups.activeTabGroup.activeTab;
    return tab && [...this.reviews].find(([title]) => shows(tab, title))?.[1];
  }

  async open(live: LiveProject, title: string, diff: Diff, review: Review): Promise<void> {
    const { root } = live.project;
    const files = diff.changes.map(({ path, status }) => {
      const file = { root, path, id: review.id ?? onlyAuthorOf(live, path) };
      return [
        Uri.file(join(root, path)),
        status === 'added' ? undefined : uriOf({ ...file, revision: diff.from, before: true }),
        status === 'deleted' ? undefined : uriOf({ ...file, revision: diff.to }),
      ];
    });
    await this.close(title);
    for (const other of this.reviews.keys()) if (tabsOf(other).length === 0) this.reviews.delete(other);
    this.reviews.set(title, review);
    void this.memento.update(KEY, [...this.reviews]);
    await commands.executeCommand('vscode.changes', title, files);
  }

  dispose(): void {
    this.owned.dispose();
  }

  private async close(title: string): Promise<void> {
    this.reviews.delete(title);
    const tabs = tabsOf(title);
    if (tabs.length > 0) await window.tabGroups.close(tabs, true);
  }

  private closeOutdated(live: LiveProject): void {
    // A board that has not been read yet says nothing about a restored diff.
    if (live.board.revision === 0) return;
    for (const [title, { root, id, version }] of this.reviews) {
      const card = live.board.cards.find((each) => each.id === id);
      if (root === live.project.root && reviewOf(live, card).version !== version) void this.close(title);
    }
  }

  private offerButtons(): void {
    void commands.executeCommand('setContext', 'junro.reviewing', this.inFront?.kind);
  }
}

/** In the diff of all landed work, a file takes comments if it is clear which card they are for. */
function onlyAuthorOf({ unapplied }: LiveProject, path: string): string | undefined {
  const authors = unapplied?.cards.filter((card) =>
    landedRuns(card).some(({ files }) => files?.includes(path)),
  );
  return authors?.length === 1 ? authors[0]?.id : undefined;
}

/** The stable API tells nothing of a multi-file diff's tab but its label: the title, then the number of files. */
const shows = (tab: Tab, title: string): boolean => tab.label.startsWith(title);

const tabsOf = (title: string): Tab[] =>
  window.tabGroups.all.flatMap((group) => group.tabs).filter((tab) => shows(tab, title));
