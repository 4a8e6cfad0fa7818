import { createHash } from 'node:crypto';
import { t } from '@vscode/l10n';
import {
  Disposable,
  DocumentLink,
  languages,
  Range,
  TabInputText,
  type TextDocument,
  type TextDocumentShowOptions,
  type TextEditor,
  ThemeColor,
  Uri,
  window,
  workspace as editorWorkspace,
} from 'vscode';
import { lastReport } from '../../app/research/report';
import { markRead } from '../../app/attention/unread';
import { wordOrigin } from '../../app/wording/notices';
import { markFaults } from '../../app/wording/report';
import { wordOutcome, wordUsage } from '../../app/wording/run';
import { cardOf } from '../../core/board/board';
import type { Card } from '../../core/board/card';
import { CardRef, projectFrom, refTo } from '../card-ref';
import type { LiveProject } from '../live-project';
import { logError } from '../log';
import { oneLine } from '../text';
import type { Workspace } from '../workspace';
import { lineUri } from './file-uri';
import { registerReadOnlyFiles } from './read-only-files';

/** This is also the language's id. It is coloured like Markdown, but has no preview, and no links except Junro's own. */
const SCHEME = 'junro-report';

interface Page {
  text: string;
  references: { start: number; end: number; target?: Uri }[];
}

/** Shows reports as read-only text in which only references to the project's own lines can be clicked. */
export class Reports implements Disposable {
  private readonly pages = new Map<string, Page>();
  private readonly linkStyle = window.createTextEditorDecorationType({
    color: new ThemeColor('textLink.foreground'),
  });
  private readonly faultStyle = window.createTextEditorDecorationType({
    color: new ThemeColor('editorWarning.foreground'),
  });
  private readonly owned = Disposable.from(
    this.linkStyle,
    this.faultStyle,
    registerReadOnlyFiles(SCHEME, (uri) => this.textOf(uri)),
    languages.registerDocumentLinkProvider(
      { scheme: SCHEME },
      {
        provideDocumentLinks: (document) =>
          this.referencesIn(document).flatMap(({ range, target }) =>
            target ? new DocumentLink(range, target) : [],
          ),
      },
    ),
    window.onDidChangeVisibleTextEditors((editors) => editors.forEach((editor) => this.colour(editor))),
  );

  constructor(private readonly workspace: Workspace) {
    // The editor may have tried to restore a report before this extension started, so it is asked to try again.
    for (const { activeTab, viewColumn } of window.tabGroups.all) {
      const input = activeTab?.input;
      if (input instanceof TabInputText && input.uri.scheme === SCHEME)
        this.show(input.uri, { viewColumn, preserveFocus: true }).catch(logError);
    }
  }

  async open(live: LiveProject, card: Card): Promise<void> {
    const page = await pageOf(live, card);
    const name = oneLine(t('{0} report', card.id));
    // References are checked afresh each time, and a page that has changed is a new document.
    const version = createHash('sha256')
      .update(page.text + page.references.map(({ target }) => String(target)).join())
      .digest('hex')
      .slice(0, 12);
    const query = new URLSearchParams({ ...refTo(live, card), version }).toString();
    const uri = Uri.from({ scheme: SCHEME, path: `/${name}`, query });
    this.pages.set(uri.toString(), page);
    await this.show(uri);
    await markRead(live.project, card.id);
  }

  dispose(): void {
    this.owned.dispose();
  }

  private async show(uri: Uri, options?: TextDocumentShowOptions): Promise<void> {
    const document = await languages.setTextDocumentLanguage(
      await editorWorkspace.openTextDocument(uri),
      SCHEME,
    );
    this.colour(await window.showTextDocument(document, { ...options, preview: false }));
  }

  /** A tab that is restored after a reload has no page yet, so its page is made again from the card in its address. */
  private async textOf(uri: Uri): Promise<string> {
    const page = this.pages.get(uri.toString()) ?? (await this.restore(uri).catch(() => undefined));
    return page?.text ?? t('Open this report again from its card.');
  }

  private async restore(uri: Uri): Promise<Page | undefined> {
    const ref = CardRef.parse(Object.fromEntries(new URLSearchParams(uri.query)));
    const live = await projectFrom(this.workspace, ref);
    const page = live && (await pageOf(live, cardOf(live.board, ref.id)));
    if (page) this.pages.set(uri.toString(), page);
    return page;
  }

  private referencesIn(document: TextDocument): { range: Range; target?: Uri }[] {
    return (this.pages.get(document.uri.toString())?.references ?? []).map(({ start, end, target }) => ({
      range: new Range(document.positionAt(start), document.positionAt(end)),
      target,
    }));
  }

  private colour(editor: TextEditor): void {
    if (editor.document.uri.scheme !== SCHEME) return;
    const references = this.referencesIn(editor.document);
    editor.setDecorations(
      this.linkStyle,
      references.flatMap(({ range, target }) => (target ? range : [])),
    );
    editor.setDecorations(
      this.faultStyle,
      references.flatMap(({ range, target }) => (target ? [] : range)),
    );
  }
}

async function pageOf({ project, board }: LiveProject, card: Card): Promise<Page> {
  const report = await lastReport(project, card);
  const { outcome, agent, usage } = report.run;
  const asked = ['selection', 'card', 'client'].includes(card.origin.kind);
  const facts = [
    card.id,
    outcome && wordOutcome(outcome),
    asked && wordOrigin(board, card),
    agent,
    wordUsage(usage),
  ];
  const heading = `# ${oneLine(card.title, 500)}\n\n${oneLine(facts.filter(Boolean).join(' · '), 500)}\n\n`;
  const { text, references } = markFaults(report);
  return {
    text: `${heading}${text}\n`,
    references: await Promise.all(
      references.map(async ({ start, end, file, line, fault }) => ({
        start: heading.length + start,
        end: heading.length + end,
        target: file && !fault ? await lineUri(project, file, line) : undefined,
      })),
    ),
  };
}
