import { join } from 'node:path';
import type { Project } from '../../src/app/project';
import { fillBoard } from './board';
import type { Stage } from './stage';
import type { Task } from './tasks';

export const AGENT = 'bench';

/** A small repository with one quick check, no set-up command, and agent.cjs as the agent `AGENT`. */
export async function projectWithAgent(
  stage: Stage,
  tasks: Task[],
  { seconds = 0, megabytes = 0 },
): Promise<Project> {
  const command = [process.execPath, join(__dirname, 'agent.cjs'), String(seconds), String(megabytes)];
  const config = { checks: { test: 'node check.js' }, agents: { [AGENT]: { command } } };
  const root = await stage.repository({
    '.junro/config.json': JSON.stringify(config),
    'check.js': "require('node:fs').accessSync('README.md');\n",
  });
  return fillBoard(root, tasks);
}
