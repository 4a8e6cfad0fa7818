import { t } from '@vscode/l10n';
import {
  commands,
  type CommentController,
  CommentMode,
  type CommentReply,
  comments,
  type CommentThread,
  CommentThreadCollapsibleState,
  Disposable,
  type Memento,
  Range,
  window,
  workspace as editorWorkspace,
} from 'vscode';
import * as z from 'zod';
import { noteFrom } from '../../core/attention/line-comments';
import type { CardRef } from '../card-ref';
import { registerCommands } from '../command';
import { markdown, markdownText } from '../text';
import type { Workspace } from '../workspace';
import { Revision, revisionOf, uriOf } from './revision-uri';

const KEY = 'diffComments';

const Draft = z.object({
  file: Revision,
  lines: z.tuple([z.number(), z.number()]),
  quoted: z.string(),
  texts: z.array(z.string()),
});
type Draft = z.infer<typeof Draft>;
type Args = Record<string, unknown>;

/** Comments on the lines of a card's work. They are kept, also over a reload, until Request Changes has sent them. */
export class DiffComments implements Disposable {
  private readonly controller: CommentController;
  private readonly drafts = new Map<CommentThread, Draft>();
  private readonly owned: Disposable;

  constructor(
    workspace: Workspace,
    private readonly memento: Memento,
  ) {
    this.controller = comments.createCommentController('junro-review', t('Junro Review'));
    this.controller.options = { prompt: t('Add a comment…'), placeHolder: t('What should change here?') };
    this.controller.commentingRangeProvider = {
      provideCommentingRanges: ({ uri, lineCount }) =>
        revisionOf(uri)?.id ? [new Range(0, 0, lineCount - 1, 0)] : [],
    };
    for (const draft of z.array(Draft).safeParse(memento.get(KEY)).data ?? []) {
      const range = new Range(draft.lines[0] - 1, 0, draft.lines[1] - 1, 0);
      this.show(this.controller.createCommentThread(uriOf(draft.file), range, []), draft);
    }
    this.owned = Disposable.from(
      this.controller,
      workspace.onDidChange((live) => {
        if (!live?.board.revision) return;
        const isDeleted = ({ root, id }: Revision): boolean =>
          root === live.project.root && !live.board.cards.some((card) => card.id === id);
        void this.remove(this.threadsOn(isDeleted));
      }),
      registerCommands({
        'junro.addComment': (reply: CommentReply) => this.add(reply),
        'junro.sendComments': async (reply: CommentReply) => {
          await this.add(reply);
          const { root, id } = revisionOf(reply.thread.uri) ?? {};
          // Not awaited, so that the box is emptied of the comment that has just been added.
          void commands.executeCommand('junro.requestChanges', { root, id });
        },
        'junro.deleteComment': (thread: CommentThread) => this.remove([thread]),
      }),
    );
  }

  /**
   * The arguments of Request Changes with the card's comments in its note, and what to call once it has been sent.
   * Undefined if the person calls it off.
   */
  async addTo(
    given: Args,
    { root, id }: CardRef,
  ): Promise<{ given: Args; onSent?: () => Promise<void> } | undefined> {
    const threads = this.threadsOn((file) => file.root === root && file.id === id);
    if (threads.length === 0) return { given };
    const general =
      typeof given.note === 'string'
        ? given.note
        : await window.showInputBox({
            title: t('Request changes to {0} (comments on lines: {1})', id, threads.length),
            prompt: t('Add a note on the whole, or leave this empty to send only the comments.'),
            ignoreFocusOut: true,
          });
    if (general === undefined) return undefined;
    const written = threads
      .flatMap((thread) => this.drafts.get(thread) ?? [])
      .map(({ file, texts, ...place }) => ({ ...file, ...place, text: texts.join('\n\n') }));
    return { given: { note: noteFrom(written, general) }, onSent: () => this.remove(threads) };
  }

  dispose(): void {
    this.owned.dispose();
  }

  private async add({ thread, text }: CommentReply): Promise<void> {
    const file = revisionOf(thread.uri);
    if (!file || !text.trim()) return;
    const document = await editorWorkspace.openTextDocument(thread.uri);
    const { start, end } = thread.range ?? new Range(0, 0, 0, 0);
    const quoted = document.getText(document.lineAt(start.line).range.union(document.lineAt(end.line).range));
    const texts = [...(this.drafts.get(thread)?.texts ?? []), text];
    this.show(thread, { file, lines: [start.line + 1, end.line + 1], quoted, texts });
    await this.save();
  }

  private show(thread: CommentThread, draft: Draft): void {
    this.drafts.set(thread, draft);
    thread.label = t('For {0}, not sent yet', draft.file.id ?? '');
    thread.collapsibleState = CommentThreadCollapsibleState.Expanded;
    thread.comments = draft.texts.map((text) => ({
      author: { name: t('You') },
      body: markdown(markdownText(text)),
      mode: CommentMode.Preview,
    }));
  }

  private threadsOn(fits: (file: Revision) => boolean): CommentThread[] {
    return [...this.drafts].flatMap(([thread, { file }]) => (fits(file) ? thread : []));
  }

  private async remove(threads: CommentThread[]): Promise<void> {
    for (const thread of threads) {
      this.drafts.delete(thread);
      thread.dispose();
    }
    if (threads.length > 0) await this.save();
  }

  private save(): Thenable<void> {
    return this.memento.update(KEY, [...this.drafts.values()]);
  }
}
