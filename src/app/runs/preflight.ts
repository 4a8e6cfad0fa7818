import { t } from '@vscode/l10n';
import { requireAgent } from '../../agents/probe';
import { resolveAgent } from '../../agents/registry';
import { refusalOf, refuse } from '../../core/refusal';
import type { RunStart } from '../../core/run/lifecycle';
import { startsAgents } from '../../core/run/run';
import { requireCommittable } from '../../git/checkout';
import { isGitAtLeast } from '../../git/git';
import { requireLandedFree } from '../../git/landed';
import { filteredFiles, requireSigner, trustsByPath, tryWorktree } from '../../git/trial';
import { worktreesFolder } from '../../git/worktrees';
import { loadConfig } from '../config/config';
import { landedStateOf } from '../landing/landed-state';
import type { Project } from '../project';
import { wordError } from '../wording/refusal';

/** Refuses, before anything is claimed or paid for, whatever would make these runs fail through no fault of their cards. */
export async function requireStartable(
  project: Project,
  starts: Pick<RunStart, 'agent' | 'edits' | 'mode'>[],
): Promise<void> {
  const { root } = project;
  const { agents, reviewer } = await loadConfig(root);
  const requireNamed = async (name: string): Promise<void> => requireAgent(resolveAgent(name, agents), root);
  for (const name of new Set(starts.filter(startsAgents).map(({ agent }) => agent))) await requireNamed(name);
  if (reviewer && starts.some(({ edits, mode }) => edits && mode !== 'accepted'))
    await requireNamed(reviewer).catch((error) => refuse({ kind: 'no-reviewer', detail: wordError(error) }));
  if (!project.git || !starts.some(({ edits }) => edits)) return;
  await requireWorkable(project, false);
  await landedStateOf(project, await project.store.read());
}

/** Whether work can be checked out, committed and landed here. Unless `thorough`, a worktree is tried only in doubt. */
export async function requireWorkable({ root }: Project, thorough: boolean): Promise<void> {
  await requireCommittable(root);
  const [filtered, byPath] = await Promise.all([
    filteredFiles(root),
    trustsByPath(root),
    requireLandedFree(root),
    requireSigner(root),
  ]);
  if (!thorough && !byPath && filtered.length === 0) return;
  await tryWorktree(root, filtered).catch(async (error: unknown) => {
    const refusal = refusalOf(error);
    if (refusal?.kind !== 'no-worktree' || !refusal.detail.includes('safe.directory')) throw error;
    refuse({ ...refusal, detail: await howToTrustWorktrees(root) });
  });
}

/** Git's own advice names one worktree, and each card has another. */
async function howToTrustWorktrees(root: string): Promise<string> {
  const command = (path: string): string => `git config --global --add safe.directory "${path}"`;
  return (await isGitAtLeast(root, '2.46'))
    ? t(
        'another user owns the repository, and only your checkout is trusted. Run: {0}',
        command(`${worktreesFolder(root).replaceAll('\\', '/')}/*`),
      )
    : t(
        'another user owns the repository, and only your checkout is trusted. Become its owner, update git to 2.46, or trust every repository with: {0}',
        command('*'),
      );
}
