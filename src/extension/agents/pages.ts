import { commands, Disposable, EventEmitter, Uri, window, workspace } from 'vscode';

const SCHEME = 'junro-page';
const texts = new Map<string, string>();
const changes = new EventEmitter<Uri>();

/** Pages are read-only and are not files, so the editor does not ask to save one when it is closed. */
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
