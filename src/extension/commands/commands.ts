import { Disposable, type Memento } from 'vscode';
import { registerCommands } from '../command';
import { DiffComments } from '../review/diff-comments';
import { Terminals } from '../terminals/terminals';
import type { Workspace } from '../workspace';
import { actionCommands } from './actions';
import { boardCommands } from './board';
import { changeAgent } from './change-agent';
import { changeWorkflow } from './change-workflow';
import { Diffs } from './diffs';
import { editCommands } from './edit';
import { landedCommands } from './landed';
import { pullRequestCommands } from './pull-request';
import { reviewCommands } from './review';
import { runCommands } from './run';

/** The commands on cards and runs, with the terminals and diffs that they open. */
export function registerCardCommands(workspace: Workspace, memento: Memento): Disposable {
  const terminals = new Terminals(workspace);
  const diffs = new Diffs(workspace, memento);
  const comments = new DiffComments(workspace, memento);
  const registered = registerCommands({
    ...editCommands(workspace),
    'junro.changeWorkflow': (...args: unknown[]) => changeWorkflow(workspace, args),
    'junro.changeAgent': (...args: unknown[]) => changeAgent(workspace, args),
    ...runCommands(workspace, terminals),
    ...actionCommands(workspace, terminals, diffs, comments),
    ...reviewCommands(workspace, diffs),
    ...landedCommands(workspace, diffs),
    ...pullRequestCommands(workspace),
    ...boardCommands(workspace),
  });
  return Disposable.from(registered, diffs, comments, terminals);
}
