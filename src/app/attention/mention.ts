import { uncommittedFiles } from '../../git/checkout';
import { resolve } from '../../git/git';
import type { Project } from '../project';

/** True once for each state of a topic, across all windows and terminals. */
export function firstMention(project: Project, topic: string, state: string): Promise<boolean> {
  return project.store.update((board) => {
    const first = board.mentioned[topic] !== state;
    board.mentioned[topic] = state;
    return first;
  });
}

/** Uncommitted files, which editing runs will not see. Empty if they were mentioned since the last commit. */
export async function unseenFilesOnce(project: Project): Promise<string[]> {
  if (!project.git) return [];
  const [files, head = ''] = await Promise.all([
    uncommittedFiles(project.root).catch(() => []),
    resolve(project.root, 'HEAD'),
  ]);
  const unseen = files.map(({ path }) => path).filter((file) => !/^\.(junro|vscode)\//.test(file));
  return unseen.length > 0 && (await firstMention(project, 'uncommitted', head)) ? unseen : [];
}
