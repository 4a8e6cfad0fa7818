import { requireAgent } from '../../agents/probe';
import { resolveAgent } from '../../agents/registry';
import { refuse } from '../../core/refusal';
import type { RunStart } from '../../core/run/lifecycle';
import { startsAgents } from '../../core/run/run';
import { requireCommittable } from '../../git/checkout';
import { requireLandedFree } from '../../git/landed';
import { filteredFiles, requireSigner, tryWorktree } from '../../git/trial';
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

/** Whether work can be checked out, committed and landed here. Unless `thorough`, a worktree is tried only for filters. */
export async function requireWorkable({ root }: Project, thorough: boolean): Promise<void> {
  await requireCommittable(root);
  const [filtered] = await Promise.all([filteredFiles(root), requireLandedFree(root), requireSigner(root)]);
  if (thorough || filtered.length > 0) await tryWorktree(root, filtered);
}
