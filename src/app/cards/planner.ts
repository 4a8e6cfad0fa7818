import { randomUUID } from 'node:crypto';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type * as z from 'zod';
import { requireAgent } from '../../agents/probe';
import { resolveAgent } from '../../agents/registry';
import { runAgent } from '../../agents/session';
import { refuse } from '../../core/refusal';
import type { RunChoices } from '../../core/run/autopilot';
import type { AgentEvent } from '../../core/run/events';
import { loadConfig } from '../config/config';
import type { Project } from '../project';
import { inReadingPlace } from '../runs/reading-place';

export interface Progress {
  /** Aborting ends the agent, and `askPlanner` then throws the signal's reason. */
  signal: AbortSignal;
  onEvent?: (event: AgentEvent) => void;
}

/** One read-only session of an agent in the repository. `form` is the shape of its answer, for a CLI with structured output. */
export async function askPlanner(
  project: Project,
  { brief, form }: { brief: string; form?: z.ZodType },
  choices: Pick<RunChoices, 'agent' | 'model'>,
  { signal, onEvent = () => undefined }: Progress,
): Promise<string> {
  const config = await loadConfig(project.root);
  const agent = resolveAgent(choices.agent, config.agents);
  await requireAgent(agent, project.root);

  const scratch = await mkdtemp(join(tmpdir(), 'junro-refine-'));
  try {
    const tag = `refine-${randomUUID().slice(0, 8)}`;
    const briefFile = join(scratch, 'brief.md');
    await writeFile(briefFile, brief);
    const task = {
      brief,
      briefFile,
      form,
      scratch,
      edits: false,
      allowedCommands: [],
      model: choices.model,
      env: { JUNRO_ROLE: 'planner', JUNRO_WORKFLOW: 'research', JUNRO_RUN: tag, JUNRO_BRIEF: briefFile },
      timeLimitMs: config.timeLimitMinutes * 60_000,
    };
    const { ending, answer, failure } = await inReadingPlace(project, agent, undefined, (folder) => {
      signal.throwIfAborted();
      return runAgent(agent, { ...task, folder }, { tag, signal, onEvent });
    });
    signal.throwIfAborted();
    if (ending !== 'answered') refuse({ kind: 'refinement-failed', detail: failure?.message });
    return answer;
  } finally {
    await rm(scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}
