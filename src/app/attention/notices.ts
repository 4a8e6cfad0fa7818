import { mkdir, readdir, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Listener, type Notice, takeNotices } from '../../core/attention/notices';
import type { Board } from '../../core/board/board';
import type { Project } from '../project';

/** How often a window that is waiting for something shows that it is open. */
export const BEAT_MS = 5000;
/** A window that has shown no sign for this long counts as closed. A reload takes less. */
const GONE_MS = 30_000;

const beatFolder = (project: Project): string => join(project.store.folder, 'windows');
const beatFile = (project: Project, window: string): string =>
  join(beatFolder(project), encodeURIComponent(window));

/** Touches the window's heartbeat file, which tells other windows that it is open. */
export async function beat(project: Project, window: string): Promise<void> {
  await mkdir(beatFolder(project), { recursive: true });
  await writeFile(beatFile(project, window), '.');
}

/** Whether the window is open, or was a moment ago. */
export async function isOpen(project: Project, window: string): Promise<boolean> {
  const last = await stat(beatFile(project, window)).catch(() => undefined);
  return !!last && Date.now() - last.mtimeMs < GONE_MS;
}

/** Removes the heartbeat files of windows that have been closed. */
export async function forgetClosedWindows(project: Project): Promise<void> {
  for (const window of (await readdir(beatFolder(project))).map(decodeURIComponent))
    if (!(await isOpen(project, window))) await rm(beatFile(project, window), { force: true });
}

/** Takes the notices that `window` is to show now. No other window gets the same notices. */
export async function claimNotices(
  project: Project,
  window: string,
  person: Omit<Listener, 'others'>,
): Promise<Notice[]> {
  const askers = [...askingWindows(await project.store.read())].filter((other) => other !== window);
  const open = await Promise.all(askers.map((other) => isOpen(project, other)));
  const others = new Set(askers.filter((_, index) => open[index]));
  return project.store.update((board) => takeNotices(board, { ...person, others }));
}

function askingWindows({ cards }: Board): Set<string> {
  const awaited = cards.filter(
    (card) => card.status === 'running' || card.runs.some((run) => run.unannounced),
  );
  return new Set(awaited.flatMap(({ window }) => window ?? []));
}
