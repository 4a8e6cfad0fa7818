import { randomUUID } from 'node:crypto';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { requireAgent } from '../../agents/probe';
import { resolveAgent } from '../../agents/registry';
import { runAgent } from '../../agents/session';
import type { Card } from '../../core/board/card';
import type { Draft } from '../../core/plan/draft';
import { readRefinement, refinePrompt } from '../../core/plan/refine';
import { refuse } from '../../core/refusal';
import type { RunChoices } from '../../core/run/autopilot';
import type { AgentEvent } from '../../core/run/events';
import { loadConfig } from '../config/config';
import type { Project } from '../project';
import { inReadingPlace } from '../runs/reading-place';
import { suggesterFor } from './cards';

export interface Progress {
  /** Aborting ends the agent, and `refineText` then throws the signal's reason. */
  signal: AbortSignal;
  onEvent?: (event: AgentEvent) => void;
}

/** Has the person's agent read the repository and divide a text into cards. Saves nothing. */
export async function refineText(
  project: Project,
  text: string,
  choices: Pick<RunChoices, 'agent' | 'model'>,
  { signal, onEvent = () => undefined }: Progress,
): Promise<Draft> {
  const config = await loadConfig(project.root);
  const brief = refinePrompt(text, config.invariants);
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
    return readRefinement(answer, text, await suggesterFor(project));
  } finally {
    await rm(scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** A card that is too big, as a text to refine. */
export const textOfCard = ({ title, body, doneWhen }: Card): string =>
  [`# ${title}`, body, doneWhen.length > 0 && ['Done when:', ...doneWhen].join('\n- ')]
    .filter(Boolean)
    .join('\n\n');
