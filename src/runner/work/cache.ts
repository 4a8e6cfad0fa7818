import { mkdir, readdir, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { removeCheckFolders } from '../../app/checking/check-folder';
import { lockFolder } from '../../app/checking/commands';
import { pruneSetups } from '../../app/checking/saved-setups';
import type { Project } from '../../app/project';
import { homeFolder } from '../../app/projects/home';
import { deleteRefs } from '../../git/card-refs';
import { cardFolder } from '../../git/card-folder';
import { removeFolder } from '../../git/remove-folder';
import { exists, removeWorktree } from '../../git/worktrees';
import { type Release, tryLock } from '../../process/lock';
import { endTree } from '../../process/tree';
import { Store } from '../../store/store';

const UNUSED_MS = 7 * 24 * 3600_000;

const cachesFolder = (): string => join(homeFolder(), 'work');

/**
 * What this machine keeps for one project: a repository with no checkout, its worktrees, saved set-ups, and a folder
 * for each job. To the code that sets up and checks, it is a project like any other, whose board stays empty.
 */
export class Cache {
  readonly project: Project;
  private readonly folder: string;

  constructor(name: string, programs: string) {
    this.folder = join(cachesFolder(), name);
    const store = new Store(this.folder, '');
    this.project = { root: join(this.folder, 'repository'), name, git: true, store, programs };
  }

  jobFolder(id: string): string {
    return join(this.folder, 'jobs', id);
  }

  /** A job's folder exists only while its lock is held, so one without a holder is a killed job's. */
  async addJob(id: string): Promise<Release> {
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    await writeFile(join(this.folder, 'used'), '');
    const release = await tryLock(lockFolder(this.project, id));
    await mkdir(this.jobFolder(id), { recursive: true });
    return release ?? (() => Promise.resolve());
  }

  jobs(): Promise<string[]> {
    return readdir(join(this.folder, 'jobs')).catch(() => []);
  }

  /** Ends a job's processes and removes its folders. One that was cut short may have left a check folder half used. */
  async removeJob(id: string, release: Release, cutShort: boolean): Promise<void> {
    const { root } = this.project;
    await endTree(id);
    if (cutShort || (await exists(cardFolder(root, id)))) {
      await removeWorktree(root, cardFolder(root, id));
      await deleteRefs(root, id).catch(() => undefined);
      await rm(join(root, '.git', 'junro', 'kept', id), { recursive: true, force: true });
    }
    if (cutShort) await removeCheckFolders(this.project, true);
    await removeFolder(this.jobFolder(id));
    await release();
    await rm(lockFolder(this.project, id), { recursive: true, force: true });
  }

  async sweep(): Promise<void> {
    for (const id of await this.jobs()) {
      const release = await tryLock(lockFolder(this.project, id));
      if (release) await this.removeJob(id, release, await exists(this.jobFolder(id)));
    }
    await pruneSetups(this.project);
    const { mtimeMs } = await stat(join(this.folder, 'used'));
    if (Date.now() - mtimeMs < UNUSED_MS || (await this.jobs()).length > 0) return;
    // It goes in one step, so that a kill leaves no half of a repository to be used.
    const doomed = join(dirname(this.folder), `.${this.project.name}`);
    await rename(this.folder, doomed);
    await removeFolder(doomed);
  }
}

/** Clears up after killed jobs, and removes the caches that are no longer used. What fails is tried again by the next job. */
export async function sweepCaches(programs: string): Promise<void> {
  for (const name of await readdir(cachesFolder()).catch(() => [])) {
    const swept = name.startsWith('.')
      ? removeFolder(join(cachesFolder(), name))
      : new Cache(name, programs).sweep();
    await swept.catch(() => undefined);
  }
}
