import { randomUUID } from 'node:crypto';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { t } from '@vscode/l10n';
import type * as z from 'zod';
import { requireAgent } from '../../agents/probe';
import { resolveAgent } from '../../agents/registry';
import { runAgent } from '../../agents/session';
import { refuse } from '../../core/refusal';
import type { AgentEvent, AgentResult } from '../../core/run/events';
import { endOfSession } from '../../core/run/judge-answer';
import {
  type AgentChoice,
  firstFree,
  isLimit,
  type LimitChoices,
  limitsFor,
  noteLimit,
  standInsOf,
  waitsForLimits,
} from '../../core/run/limits';
import type { LetGo } from '../../process/awake';
import { loadConfig } from '../config/config';
import type { Project } from '../project';
import { inReadingPlace } from '../runs/reading-place';
import { stayAwake } from '../runs/stay-awake';
import { wordWait } from '../wording/limit';

export interface Progress {
  /** Aborting ends the agent, and `askPlanner` then throws the signal's reason. */
  signal: AbortSignal;
  onEvent?: (event: AgentEvent) => void;
  /** Says what is being done about a limit. */
  onLimit?: (text: string) => void;
}

/** `form` is the shape of the answer, for a CLI with structured output. */
export interface Request {
  brief: string;
  form?: z.ZodType;
}

const POLL_MS = 500;

/**
 * Has an agent answer from the repository, read-only. A limit is noted on the board, and waited out if `choices` say so.
 * That can take hours, so `request` is called after each wait.
 */
export async function askPlanner(
  project: Project,
  request: () => Request | Promise<Request>,
  choices: LimitChoices,
  progress: Progress,
): Promise<{ answer: string; agent: string }> {
  for (;;) {
    const agent = await freePlanner(project, choices, progress);
    const session = await runPlanner(
      project,
      await request(),
      agent === choices.agent ? choices : { agent },
      progress,
    );
    const { cause } = endOfSession(session) ?? {};
    if (session.ending === 'answered') return { answer: session.answer, agent };
    if (isLimit(cause)) await project.store.update((board) => noteLimit(board, agent, cause, Date.now()));
    if (!isLimit(cause) || !waitsForLimits(choices))
      refuse({ kind: 'refinement-failed', detail: session.failure?.message });
  }
}

/** Reads the board again and again, because the person may end the wait, and the machine may sleep through a timer. */
async function freePlanner(
  project: Project,
  choices: LimitChoices,
  { signal, onLimit }: Progress,
): Promise<string> {
  let told: number | undefined;
  let letGo: LetGo | undefined;
  try {
    for (;;) {
      // A board that cannot be read does not prevent a preview.
      const board = waitsForLimits(choices) && (await project.store.read().catch(() => undefined));
      const limits = board ? limitsFor(board, { ...choices, engine: undefined }, Date.now()) : [];
      const next = firstFree(limits, choices.agent, standInsOf(choices));
      if (typeof next === 'string') {
        if (told || next !== choices.agent) onLimit?.(t('Asking {0}…', next));
        return next;
      }
      if (told !== next.until) onLimit?.(wordWait(next));
      told = next.until;
      letGo ??= await stayAwake(project);
      await sleep(POLL_MS);
      signal.throwIfAborted();
    }
  } finally {
    letGo?.();
  }
}

async function runPlanner(
  project: Project,
  { brief, form }: Request,
  choices: AgentChoice,
  { signal, onEvent = () => undefined }: Progress,
): Promise<AgentResult> {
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
    const session = await inReadingPlace(project, agent, undefined, (folder) => {
      signal.throwIfAborted();
      return runAgent(agent, { ...task, folder }, { tag, signal, onEvent });
    });
    signal.throwIfAborted();
    return session;
  } finally {
    await rm(scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}
