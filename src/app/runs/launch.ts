import { randomUUID } from 'node:crypto';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { hasOwnLoop } from '../../agents/registry';
import type { Board } from '../../core/board/board';
import { type Card, workflowOf } from '../../core/board/card';
import type { RunChoices } from '../../core/run/autopilot';
import { endRun, entryFor, type LiveRun, liveRuns, type RunStart } from '../../core/run/lifecycle';
import type { Holder } from '../../core/run/run';
import { findWorkflow } from '../../core/workflow/find';
import type { Workflow } from '../../core/workflow/workflow';
import { identify } from '../../process/identity';
import { nodeProgram } from '../../process/node-program';
import { startDetached } from '../../process/spawn';
import { TREE_VARIABLE } from '../../process/tree';
import type { Project } from '../project';
import { sameLanguage } from '../wording/language';
import { runFile } from './run-files';

/** The card's own choices come first, then its workflow's, then the person's defaults. */
export function runStartFor(card: Card, workflows: readonly Workflow[], choices: RunChoices): RunStart {
  const workflow = findWorkflow(workflows, workflowOf(card));
  const agent = card.agent ?? workflow.agent ?? choices.agent;
  // A model named for one agent means nothing to another.
  const modelFrom = (source: { agent?: string; model?: string }): string | undefined =>
    (source.agent ?? agent) === agent ? source.model : undefined;
  return {
    id: `${card.id}-${randomUUID().slice(0, 8)}`,
    workflow: workflow.name,
    edits: workflow.edits,
    attempts: hasOwnLoop(agent) ? 1 : workflow.attempts,
    agent,
    model: card.model ?? modelFrom(workflow) ?? modelFrom(choices),
    mode: workflow.edits ? entryFor(card) : 'supervised',
    engine: choices.engine,
    autoApply: choices.autoApply,
  };
}

/**
 * Gives each run that `begin` starts a detached runner. This process holds the runs until their runners
 * exist, so whenever either dies there is a holder by which to tell.
 */
export async function launch<Runs extends [LiveRun] | LiveRun[]>(
  project: Project,
  begin: (board: Board) => Runs,
): Promise<Runs> {
  const me = await identify(process.pid);
  const started = await project.store.update((board) => {
    const runs = begin(board);
    for (const { run } of runs) run.holder = me;
    return runs;
  });
  if (started.length === 0) return started;
  const runners = new Map<string, Holder | Error | undefined>();
  for (const { run } of started)
    runners.set(run.id, await startRunner(project, run.id).catch((error: Error) => error));
  await project.store.update((board) => {
    for (const { run } of liveRuns(board).filter((live) => runners.has(live.run.id))) {
      const runner = runners.get(run.id);
      if (runner && !(runner instanceof Error)) run.holder = { ...runner, runner: true };
      else
        endRun(
          board,
          run.id,
          { outcome: 'failed', cause: { kind: 'refused', detail: runner?.message } },
          Date.now(),
        );
    }
  });
  return started;
}

async function startRunner(project: Project, runId: string): Promise<Holder | undefined> {
  await mkdir(runFile(project, runId, 'scratch'), { recursive: true });
  return startRunnerProgram(project, runId);
}

/** With no run to supervise, the program is the waker. */
export async function startRunnerProgram(project: Project, ...runId: string[]): Promise<Holder | undefined> {
  // A runner mostly waits, and there are many: these options save a third of its memory under a flood of output.
  // `--optimize-for-size` saves a few MB more, but costs up to a tenth of a card's CPU time.
  const argv = [
    await nodeProgram(),
    '--max-semi-space-size=2',
    '--heap-growing-percent=30',
    '--no-opt',
    join(project.programs, 'runner.js'),
    project.root,
    ...runId,
  ];
  const env = { ...sameLanguage(), ELECTRON_RUN_AS_NODE: '1', [TREE_VARIABLE]: undefined };
  return identify(await startDetached(argv, { cwd: project.root, env }));
}
