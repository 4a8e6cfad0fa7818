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
import { worktreesFolder } from '../../git/worktrees-folder';
import { findProgram } from '../../process/find-program';
import { type Config, engineNamed, loadConfig } from '../config/config';
import { whyUnsendable } from '../engines/sendable';
import { landedStateOf } from '../landing/landed-state';
import type { Project } from '../project';
import { wordError } from '../wording/refusal';
import { placeWorktrees } from './place-worktrees';

export type Start = Pick<RunStart, 'agent' | 'edits' | 'mode' | 'engine'>;

/** Refuses, before anything is claimed or paid for, whatever would make these runs fail through no fault of their cards. */
export async function requireStartable(project: Project, starts: Start[]): Promise<void> {
  const { root, cannotStart } = project;
  if (cannotStart) refuse(cannotStart);
  const config = await loadConfig(root);
  // A misspelt name would leave its `billing` unheeded, and another account would pay.
  for (const name of Object.keys(config.agents)) resolveAgent(name, config.agents);
  for (const engine of new Set(starts.map((start) => start.engine))) {
    const there = starts.filter((start) => start.engine === engine);
    await requirePlace(project, config, engine, there);
  }
  if (!project.git || !starts.some(({ edits }) => edits)) return;
  await requireWorkable(project, false);
  await landedStateOf(project, await project.store.read());
}

/** An engine has its own agents and sign-in, so only their names can be checked from here. */
async function requirePlace(
  project: Project,
  config: Config,
  engine: string | undefined,
  starts: Start[],
): Promise<void> {
  const { agents, reviewer } = config;
  if (engine) await requireEngine(project, config, engine);
  const requireNamed = async (name: string): Promise<void> => {
    const agent = resolveAgent(name, agents);
    if (!engine) await requireAgent(agent, project.root);
  };
  for (const name of new Set(starts.filter(startsAgents).map(({ agent }) => agent))) await requireNamed(name);
  if (reviewer && starts.some(({ edits, mode }) => edits && mode !== 'accepted'))
    await requireNamed(reviewer).catch((error) => refuse({ kind: 'no-reviewer', detail: wordError(error) }));
}

export async function requireEngine({ root, git }: Project, config: Config, name: string): Promise<void> {
  const [program = ''] = engineNamed(config, name).command;
  if (!git) refuse({ kind: 'engine-needs-git', name });
  if (!(await findProgram(program, root))) refuse({ kind: 'engine-missing', name, program });
  await requireCommittable(root);
  const detail = await whyUnsendable(root, config);
  if (detail) refuse({ kind: 'engine-refused', name, detail });
}

/** Whether work can be checked out, committed and landed here. Unless `thorough`, a worktree is tried only in doubt. */
export async function requireWorkable(project: Project, thorough: boolean): Promise<void> {
  const { root } = project;
  await requireCommittable(root);
  await placeWorktrees(project);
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
