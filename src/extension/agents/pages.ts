import { commands, Disposable, EventEmitter, Uri, window, workspace } from 'vscode';

const SCHEME = 'junro-page';
const texts = new Map<string, string>();
const changes = new EventEmitter<Uri>();

/** Read-only pages that are no files, so that closing one asks nothing. */
export const registerPages = (): Disposable =>
  Disposable.from(
    changes,
    workspace.registerTextDocumentContentProvider(SCHEME, {
      onDidChange: changes.event,
      provideTextDocumentContent: ({ path }) => texts.get(path) ?? '',
    }),
  );

export async function showPage(title: string, text: string, kind: 'md' | 'log'): Promise<void> {
  const uri = Uri.from({ scheme: SCHEME, path: `/${title}.${kind}` });
  texts.set(uri.path, text);
  changes.fire(uri);
  await (kind === 'md' ? commands.executeCommand('markdown.showPreview', uri) : window.showTextDocument(uri));
}
