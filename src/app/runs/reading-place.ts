import { cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import type { Agent } from '../../agents/agent';
import { resolve } from '../../git/git';
import { fillSubmodules } from '../../git/submodules';
import { copyIncluded, includedFiles, inScratch } from '../../git/worktrees';
import type { Project } from '../project';

export const NOT_SOURCE = /(^|[\\/])(node_modules|\.git|\.venv|__pycache__|\.junro[\\/]board)$/;

/**
 * Lends a folder for an agent to read: the person's own checkout if the agent can be held read-only, and
 * otherwise, or for a given `commit`, a throw-away copy.
 */
export async function inReadingPlace<T>(
  { root, git }: Project,
  agent: Agent,
  commit: string | undefined,
  read: (folder: string) => Promise<T>,
): Promise<T> {
  if (agent.readOnly && !commit) return read(root);
  const start = commit ?? (git ? await resolve(root, 'HEAD') : undefined);
  if (start) {
    return inScratch(root, start, async (folder) => {
      await fillSubmodules(root, folder);
      await copyIncluded(root, folder, await includedFiles(root));
      return read(folder);
    });
  }
  const copy = await mkdtemp(join(tmpdir(), 'junro-'));
  try {
    await cp(root, copy, { recursive: true, filter: (path) => !NOT_SOURCE.test(relative(root, path)) });
    return await read(copy);
  } finally {
    await rm(copy, { recursive: true, force: true, maxRetries: 5 });
  }
}
