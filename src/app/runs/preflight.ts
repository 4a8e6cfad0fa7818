import { requireAgent } from '../../agents/probe';
import { resolveAgent } from '../../agents/registry';
import type { Card } from '../../core/board/card';
import { type Refusal, refusalOf, refuse } from '../../core/refusal';
import type { RunChoices } from '../../core/run/autopilot';
import type { RunStart } from '../../core/run/lifecycle';
import { startsAgents } from '../../core/run/run';
import type { Workflow } from '../../core/workflow/workflow';
import { requireCommittable } from '../../git/checkout';
import { requireLandedFree } from '../../git/landed';
import { loadConfig } from '../config/config';
import { footingOf } from '../landing/base';
import type { Project } from '../project';
import { wordError, wordRefusal } from '../wording/refusal';
import { runStartFor } from './launch';

// What is found out before anything is claimed, and so before any model is paid.

/** Refuses whatever would make these runs fail through no fault of their cards. */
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
  await requireCommittable(root);
  await requireLandedFree(root);
  await footingOf(project, await project.store.read());
}

export type Obstacles = ReadonlyMap<string, Refusal>;

/** What keeps single cards from starting, by id. The other cards can run meanwhile. */
export async function obstaclesTo(
  { root }: Project,
  cards: Card[],
  workflows: readonly Workflow[],
  choices: RunChoices,
): Promise<Obstacles> {
  const { agents } = await loadConfig(root);
  const probes = new Map<string, Promise<void>>();
  const obstacles = new Map<string, Refusal>();
  for (const card of cards) {
    try {
      const { agent } = runStartFor(card, workflows, choices);
      // Trouble with the person's usual agent is no single card's.
      if (agent === choices.agent) continue;
      if (!probes.has(agent)) probes.set(agent, requireAgent(resolveAgent(agent, agents), root));
      await probes.get(agent);
    } catch (error) {
      const refusal = refusalOf(error);
      if (!refusal) throw error;
      obstacles.set(card.id, refusal);
    }
  }
  return obstacles;
}

/** Leaves on each card the reason why it does not start, for every view to show. */
export function noteObstacles(cards: Card[], obstacles: Obstacles): void {
  for (const card of cards) {
    const refusal = obstacles.get(card.id);
    card.obstacle = refusal && wordRefusal(refusal);
  }
}
