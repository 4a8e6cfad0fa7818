import { join } from 'node:path';
import { readFile } from 'node:fs/promises';
import type { Board } from '../../core/board/board';
import { tryLock } from '../../process/lock';
import { lockFolder } from '../checking/commands';
import type { Project } from '../project';
import { replaceFile } from '../replace-file';
import { type News, takeNews } from './sync';

/** After a failure, this many turns pass. Whoever is offline or signed out is not asked for a password all day. */
const TURNS_AFTER_FAILURE = 6;

export const hasOpenPull = ({ pulls = [] }: Board): boolean =>
  pulls.some(({ state, head }) => state === 'open' && head);

/** Syncs if no window has done so for `everyMs`. The checks are left to the next run, which moves `junro/landed`. */
export async function syncIfDue(
  project: Project,
  everyMs: number,
  signal: AbortSignal,
  now = Date.now(),
): Promise<News | undefined> {
  const file = join(project.store.folder, 'last-sync');
  const release = await tryLock(lockFolder(project, 'ship'));
  if (!release) return undefined;
  try {
    const [at = 0, turns = 1] = (await readFile(file, 'utf8').catch(() => '0')).split(' ').map(Number);
    if (now >= at && now < at + turns * everyMs) return undefined;
    await replaceFile(file, `${now} ${TURNS_AFTER_FAILURE}`);
    const news = await takeNews(project, signal).finally(
      () => signal.aborted && replaceFile(file, `${now} 1`),
    );
    if (!news.failure) await replaceFile(file, `${now} 1`);
    return news;
  } finally {
    await release();
  }
}
