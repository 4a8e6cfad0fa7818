import { writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Agent, AgentTask, Invocation } from '../agent';
import { HARMLESS } from '../allowed-command';
import { pointerTo } from '../prompt';
import { stepsOf } from '../shell';
import { geminiEvents } from './gemini-events';
import { withJunroTools } from './gemini-mcp';
import { geminiSetup, userFile } from './gemini-setup';

export function gemini(command: string[]): Agent {
  return {
    name: 'gemini',
    command,
    readOnly: true,
    ownLoop: false,
    leavesBehind: [],
    setup: geminiSetup,
    prepare: async (task) => withJunroTools(await prepare(command, task), task),
    interactive: (task, sessionId) => [
      ...[...command, ...mode(task), '--include-directories', dirname(task.briefFile)],
      ...(sessionId ? ['--resume', sessionId] : ['--prompt-interactive', pointerTo(task)]),
    ],
  };
}

async function prepare(command: string[], task: AgentTask): Promise<Invocation> {
  const policy = join(task.scratch, 'gemini-policy.toml');
  await writeFile(policy, task.edits ? editingPolicy(task.allowedCommands) : READ_ONLY);
  return {
    argv: [
      ...[...command, '--output-format', 'stream-json', '--skip-trust', ...mode(task)],
      // The person's policies are listed too, because `--policy` would otherwise replace them.
      ...['--policy', policy, '--policy', userFile('policies')],
      ...(task.readable ? ['--include-directories', task.readable] : []),
    ],
    input: escaped(task.brief),
    // Settings are loaded before --skip-trust takes effect, so this keeps the repository's hooks out.
    env: task.edits ? {} : { GEMINI_CLI_TRUST_WORKSPACE: 'false' },
    showsTools: true,
    ...geminiEvents(task.folder),
  };
}

function mode(task: AgentTask): string[] {
  return [
    ...['--approval-mode', task.edits ? 'auto_edit' : 'default'],
    ...(task.model ? [`--model=${task.model}`] : []),
  ];
}

const READ_ONLY = `[[rule]]
toolName = ["write_file", "replace", "run_shell_command", "mcp_*"]
decision = "deny"
priority = 999
`;

/** These rules have the lowest priority, so that the person's own rules win. */
function editingPolicy(commands: string[]): string {
  return `[[rule]]
toolName = "run_shell_command"
commandPrefix = ${JSON.stringify([...HARMLESS, ...stepsOf(commands)])}
decision = "allow"
priority = 0
`;
}

/** Gemini runs a leading `/` as a command, and takes every `@`, even an e-mail address's, for a file to include. */
function escaped(brief: string): string {
  const note = brief.includes('@') ? ' A backslash has been put before each at sign: leave it out.' : '';
  return `Carry out this brief.${note}\n\n${brief.replaceAll('@', '\\@')}`;
}
