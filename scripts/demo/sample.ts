import { cp, mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { capture } from '../../src/process/spawn';
import { PROJECT_ROOT } from '../programs';

export interface Sample {
  /** The repository, on `main`, with one commit. */
  folder: string;
  /** The path of its plan. */
  plan: string;
  /** Removes the repository and the worktrees beside it. */
  remove(): Promise<void>;
}

/** Copies `demo/` into a fresh git repository called `name`. */
export async function createSample(name = 'pocket-notes'): Promise<Sample> {
  const parent = await realpath(await mkdtemp(join(tmpdir(), 'junro-sample-')));
  const folder = join(parent, name);
  await cp(join(PROJECT_ROOT, 'demo'), folder, { recursive: true });

  // Set in the repository, so that the person's own name, signing key and hooks are never needed or used.
  const steps = [
    ['init', '--initial-branch', 'main'],
    ['config', 'user.name', 'Junro Sample'],
    ['config', 'user.email', 'sample@example.invalid'],
    ['config', 'commit.gpgSign', 'false'],
    ['config', 'core.autocrlf', 'false'],
    ['config', 'core.hooksPath', join(folder, '.git', 'hooks')],
    ['add', '--all', '--force'],
    ['commit', '--message', 'Start the notes library'],
  ];
  for (const args of steps) {
    const { code, stderr } = await capture(['git', ...args], { cwd: folder });
    if (code !== 0) throw new Error(`git ${args.join(' ')} failed: ${stderr}`);
  }
  return {
    folder,
    plan: join(folder, 'PLAN.md'),
    remove: () => rm(parent, { recursive: true, force: true, maxRetries: 5 }),
  };
}
