import { join } from 'node:path';
import type { AgentTask } from '../../agents/agent';
import type { LiveRun } from '../../core/run/lifecycle';
import type { Workflow } from '../../core/workflow/workflow';
import { runEnvironment } from '../checking/environment';
import { checkCommands, type Config } from '../config/config';
import type { Project } from '../project';
import { runFile, runsFolder } from './run-files';

export interface Assignment extends LiveRun {
  project: Project;
  config: Config;
  workflow: Workflow;
  port?: number;
}

/** What an agent is given and allowed, the same whether a runner or the person sits with it. */
export function taskFor(
  { project, config, workflow, card, run, port = run.port }: Assignment,
  brief: string,
): Omit<AgentTask, 'folder'> {
  const briefFile = runFile(project, run.id, 'brief.md');
  return {
    brief,
    briefFile,
    scratch: runFile(project, run.id, 'scratch'),
    readable: runsFolder(project),
    edits: run.edits,
    allowedCommands: [
      ...checkCommands(config),
      ...(config.setup ? [config.setup] : []),
      ...config.allowedCommands,
    ],
    model: run.model,
    taktWorkflow: workflow.takt,
    env: {
      ...runEnvironment(port),
      JUNRO_ROLE: 'author',
      JUNRO_CARD: card.id,
      JUNRO_WORKFLOW: run.workflow,
      JUNRO_RUN: run.id,
      JUNRO_BRIEF: briefFile,
    },
    mcp: {
      command: process.execPath,
      args: [join(project.programs, 'cli.js'), 'mcp', '-C', project.root],
      env: { JUNRO_RUN: run.id, ELECTRON_RUN_AS_NODE: '1' },
    },
    timeLimitMs: config.timeLimitMinutes * 60_000,
  };
}
