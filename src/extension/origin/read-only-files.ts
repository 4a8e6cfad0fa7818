import { Disposable, FileSystemError, FileType, type Uri, workspace } from 'vscode';

/**
 * Serves text that never changes under a scheme. The editor restores a file system's tabs after a reload, which it does
 * not do for a text content provider.
 */
export function registerReadOnlyFiles(scheme: string, textOf: (uri: Uri) => Promise<string>): Disposable {
  const readFile = async (uri: Uri): Promise<Uint8Array> => new TextEncoder().encode(await textOf(uri));
  const nothing = (): Disposable => Disposable.from();
  const refuse = (): never => {
    throw FileSystemError.NoPermissions();
  };
  return workspace.registerFileSystemProvider(
    scheme,
    {
      readFile,
      stat: async (uri) => ({ type: FileType.File, ctime: 0, mtime: 0, size: (await readFile(uri)).length }),
      readDirectory: () => [],
      onDidChangeFile: nothing,
      watch: nothing,
      createDirectory: refuse,
      writeFile: refuse,
      delete: refuse,
      rename: refuse,
    },
    { isReadonly: true, isCaseSensitive: true },
  );
}
