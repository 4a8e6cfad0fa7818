import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { billingEnvironment } from '../../agents/account';
import { resolveAgent } from '../../agents/registry';
import { cardOf } from '../../core/board/board';
import { type Card, liveRun } from '../../core/board/card';
import { PERSON } from '../../core/board/journal';
import { refuse } from '../../core/refusal';
import type { RunChoices } from '../../core/run/autopilot';
import { beginRun, type LiveRun, requireReady, type RunStart } from '../../core/run/lifecycle';
import { isWithPerson, startsAgents } from '../../core/run/run';
import { findWorkflow } from '../../core/workflow/find';
import { findProgram } from '../../process/find-program';
import { nodeProgram } from '../../process/node-program';
import { attach, type Environment } from '../../process/spawn';
import { currentBoard } from '../change';
import { type Config, loadConfig } from '../config/config';
import { loadWorkflows } from '../config/workflows';
import type { Project } from '../project';
import { sameLanguage } from '../wording/language';
import { wordEnding } from '../wording/run';
import { taskFor } from './agent-task';
import { briefFor } from './brief';
import { folderOf, submitRun, untilRunnerIsDone } from './claims';
import { launch, runStartFor } from './launch';
import { requireStartable } from './preflight';
import { runFile } from './run-files';
import { stopCards } from './stop';

/** What to run in a terminal, for the person to work on a card. */
export interface TakenOverRun extends LiveRun {
  folder: string;
  /** Absent for an agent with no interactive session: the person then gets a plain shell. */
  argv?: string[];
  env: Environment;
}

/**
 * Gives a running or ready card, or one that needs attention, to the person, with its work so far. The agent is
 * `wanted`, or else the one that was at work on it. A card that the person already has is only opened again.
 */
export async function takeOver(
  project: Project,
  id: string,
  choices: RunChoices,
  wanted?: string,
): Promise<TakenOverRun> {
  const card = cardOf(await currentBoard(project), id);
  const run = liveRun(card);
  const mine = run && isWithPerson(run) && (wanted ?? run.agent) === run.agent;
  const live = await untilRunnerIsDone(
    project,
    mine ? { card, run } : await begin(project, card.id, choices, wanted),
  );
  if (live.run.outcome) refuse({ kind: 'not-opened', id: card.id, detail: wordEnding(live.run) });
  return takenOverRun(project, live);
}

async function begin(project: Project, id: string, choices: RunChoices, wanted?: string): Promise<LiveRun> {
  const [board, config, workflows] = await Promise.all([
    project.store.read(),
    loadConfig(project.root),
    loadWorkflows(project.root),
  ]);
  const startFor = (card: Card): RunStart => {
    const last =
      card.status === 'open'
        ? undefined
        : card.runs.findLast((run) => startsAgents(run) || run.sessionId || run.mode === 'interactive');
    const agent = wanted ?? last?.agent;
    const start = runStartFor(agent ? { ...card, agent, model: undefined } : card, workflows, choices);
    const resumed = last?.agent === start.agent && last.workflow === start.workflow ? last : undefined;
    return {
      ...start,
      model: resumed?.model ?? start.model,
      // A session that ran on an engine is stored there, and cannot be resumed here.
      sessionId: resumed?.engine ? undefined : resumed?.sessionId,
      engine: undefined,
      mode: 'opening',
      handBack: { mode: 'interactive' },
    };
  };

  // Whatever can be refused is refused before a working agent is stopped.
  const card = cardOf(board, id);
  if (card.status !== 'running' && card.status !== 'attention') requireReady(board, card);
  await programOf(project, config, startFor(card).agent);
  await requireStartable(project, [startFor(card)]);
  if (card.status === 'running') await stopCards(project, [id]);

  const [live] = await launch(project, (now) => {
    const stopped = cardOf(now, id);
    if (stopped.status !== 'attention') requireReady(now, stopped);
    return [beginRun(now, stopped, startFor(stopped), { who: PERSON, at: Date.now() })];
  });
  return live;
}

/** Being signed out is no obstacle: an agent's own session offers to sign in. */
async function programOf(project: Project, config: Config, name: string): Promise<string | undefined> {
  const agent = resolveAgent(name, config.agents);
  if (!agent.interactive) return undefined;
  const program = await findProgram(agent.command[0] ?? '', project.root);
  return program ?? refuse({ kind: 'agent-missing', name, install: agent.setup?.install ?? '' });
}

async function takenOverRun(project: Project, live: LiveRun): Promise<TakenOverRun> {
  const { card, run } = live;
  const [config, workflows] = await Promise.all([loadConfig(project.root), loadWorkflows(project.root)]);
  if (run.cause) {
    const failed = { observation: run.cause, resumed: true };
    const brief = await briefFor(project, await project.store.read(), card, failed);
    await writeFile(runFile(project, run.id, 'brief.md'), brief);
  }
  const folder = folderOf(project, live);
  const workflow = findWorkflow(workflows, run.workflow);
  const task = { ...taskFor({ ...live, project, config, workflow }, ''), folder };
  const program = await programOf(project, config, run.agent);
  const agent = resolveAgent(run.agent, config.agents);
  const argv = agent.interactive?.(task, run.sessionId);
  if (program && argv) {
    const env = { ...task.env, ...(await billingEnvironment(agent, folder)) };
    return { ...live, folder, argv: argv.with(0, program), env };
  }
  // In a shell it is the person who types, and who may do what an agent may not.
  return { ...live, folder, env: { ...task.env, JUNRO_RUN: undefined } };
}

/** Runs the session in this process's terminal, until the person leaves it. */
export function openInThisTerminal({ argv, folder, env }: TakenOverRun): Promise<void> {
  return attach(argv ?? [process.env.SHELL ?? process.env.ComSpec ?? 'sh'], { cwd: folder, env });
}

/** For an editor's terminal, which cannot quote arguments for a Windows `.cmd` shim. The CLI can. */
export async function withoutShim(project: Project, takenOver: TakenOverRun): Promise<TakenOverRun> {
  if (!/\.(cmd|bat)$/i.test(takenOver.argv?.[0] ?? '')) return takenOver;
  const cli = [await nodeProgram(), join(project.programs, 'cli.js'), '-C', project.root];
  const env = { ...sameLanguage(), ELECTRON_RUN_AS_NODE: '1' };
  return { ...takenOver, argv: [...cli, 'take-over', takenOver.card.id], env };
}

/** Check and Land. Resolves when the run has ended, or is back with the person because something failed. */
export async function checkAndLand(project: Project, id: string, answer?: string): Promise<LiveRun> {
  const card = cardOf(await currentBoard(project), id);
  const run = liveRun(card) ?? refuse({ kind: 'not-taken-over', id: card.id });
  return untilRunnerIsDone(project, await submitRun(project, run.id, answer));
}
