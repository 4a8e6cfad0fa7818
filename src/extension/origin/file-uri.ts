import { realpath } from 'node:fs/promises';
import { isAbsolute, join, relative, sep } from 'node:path';
import { Uri, workspace } from 'vscode';
import type { Project } from '../../app/project';

/** A project's file by the name that the editor knows it by, which differs in a folder opened through a link. */
export async function fileUri({ root }: Project, path: string): Promise<Uri> {
  const file = join(root, path);
  for (const { uri } of workspace.workspaceFolders ?? []) {
    const within = relative(await realpath(uri.fsPath).catch(() => uri.fsPath), file);
    if (within.split(sep)[0] !== '..' && !isAbsolute(within)) return Uri.file(join(uri.fsPath, within));
  }
  return Uri.file(file);
}

export const lineUri = async (project: Project, path: string, line: number): Promise<Uri> =>
  (await fileUri(project, path)).with({ fragment: `L${line}` });
