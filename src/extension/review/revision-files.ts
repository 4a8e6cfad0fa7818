import { t } from '@vscode/l10n';
import {
  Disposable,
  EventEmitter,
  type FileChangeEvent,
  FileSystemError,
  FileType,
  type Uri,
  workspace as editorWorkspace,
} from 'vscode';
import { textAt } from '../../app/landing/diff';
import type { Workspace } from '../workspace';
import { revisionOf, SCHEME } from './revision-uri';

const BYTE_ORDER_MARK = '\uFEFF';

/**
 * Serves the files of diffs from git. It is a file system because the editor waits for one when it restores a diff
 * after a reload, and does not wait for a provider of text.
 */
export function registerRevisionFiles(workspace: Workspace): Disposable {
  async function readFile(uri: Uri): Promise<Uint8Array> {
    await workspace.ready;
    const file = revisionOf(uri);
    const live = file && workspace.find(file.root);
    if (!live) throw FileSystemError.FileNotFound(uri);
    const text = await textAt(live.project, file.revision, file.path);
    // The editor would silently leave a binary file out of the diff.
    const shown = text.includes('\0') ? t('A binary file, as of {0}', file.revision) : text;
    // The mark says that this is UTF-8, whatever `files.encoding` is.
    return Buffer.from(shown.startsWith(BYTE_ORDER_MARK) ? shown : BYTE_ORDER_MARK + shown);
  }

  const readOnly = (): never => {
    throw FileSystemError.NoPermissions();
  };
  return editorWorkspace.registerFileSystemProvider(
    SCHEME,
    {
      readFile,
      stat(uri) {
        if (!revisionOf(uri)) throw FileSystemError.FileNotFound(uri);
        return { type: FileType.File, ctime: 0, mtime: 0, size: 0 };
      },
      // What is in a commit never changes.
      onDidChangeFile: new EventEmitter<FileChangeEvent[]>().event,
      watch: () => Disposable.from(),
      readDirectory: () => [],
      createDirectory: readOnly,
      writeFile: readOnly,
      delete: readOnly,
      rename: readOnly,
    },
    { isCaseSensitive: true, isReadonly: true },
  );
}
