import { createHash } from 'node:crypto';
import { mkdir, readdir, readFile, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { type Outlook, outlookOf } from '../../core/attention/outlook';
import { emptyBoard } from '../../core/board/board';
import { currentBoard } from '../change';
import { openProject, type Project } from '../project';
import { replaceFile } from '../replace-file';
import { wordError } from '../wording/refusal';
import { homeFolder } from './home';

// Each project has its own small file that holds its root, so writers never conflict.

const listFolder = (): string => join(homeFolder(), 'projects');
const ENTRY = /^[\da-f]{16}$/;

/** Call this once a board is in use. The list is only a convenience, so a failure to write it is ignored. */
export async function rememberProject({ root, store }: Project): Promise<void> {
  const entry = join(listFolder(), createHash('sha256').update(store.folder).digest('hex').slice(0, 16));
  try {
    await stat(store.file);
    await mkdir(listFolder(), { recursive: true });
    await replaceFile(entry, root);
  } catch {
    // The project still works; it is only not listed.
  }
}

/** Lists the projects by name. A project whose folder or board is gone is forgotten until it is used again. */
export async function knownProjects(programs: string): Promise<Project[]> {
  const byBoard = new Map<string, Project>();
  for (const name of (await readdir(listFolder()).catch(() => [])).filter((each) => ENTRY.test(each))) {
    const entry = join(listFolder(), name);
    try {
      const project = await openProject(await readFile(entry, 'utf8'), programs);
      await stat(project.store.file);
      byBoard.set(project.store.folder, project);
    } catch {
      await rm(entry, { force: true }).catch(() => undefined);
    }
  }
  return [...byBoard.values()].sort((a, b) => a.name.localeCompare(b.name) || a.root.localeCompare(b.root));
}

export interface ProjectOutlook extends Outlook {
  project: Project;
  /** This says why the project's board cannot be read. */
  trouble?: string;
}

/** Lists every known project. Those that need the person come first, and then those with a card to start. */
export async function whatsNext(programs: string): Promise<ProjectOutlook[]> {
  const outlooks = await Promise.all(
    (await knownProjects(programs)).map((project) =>
      currentBoard(project).then(
        (board): ProjectOutlook => ({ project, ...outlookOf(board) }),
        (error: unknown): ProjectOutlook => ({
          project,
          ...outlookOf(emptyBoard('')),
          trouble: wordError(error),
        }),
      ),
    ),
  );
  const urgency = ({ attention, unread, ready }: Outlook): number =>
    attention + unread > 0 ? 2 : Math.sign(ready);
  return outlooks.sort((a, b) => urgency(b) - urgency(a));
}
