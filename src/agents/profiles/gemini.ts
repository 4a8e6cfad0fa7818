import { writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Agent, AgentTask, Invocation } from '../agent';
import { pointerTo } from '../prompt';
import { readIfThere } from '../read-files';
import { stepsOf } from '../shell';
import { geminiEvents } from './gemini-events';

/** Claude Code allows these commands by default, but Gemini needs a rule for each. */
const HARMLESS = [
  'ls',
  'pwd',
  'cd',
  'cat',
  'head',
  'tail',
  'wc',
  'grep',
  'which',
  'git status',
  'git diff',
  'git log',
];
const CREDENTIAL =
  /\b(?:GEMINI_API_KEY|GOOGLE_\w+|GEMINI_CLI_USE_COMPUTE_ADC|CLOUD_SHELL|selected(?:Auth)?Type)\b/;

export function gemini(command: string[]): Agent {
  return {
    name: 'gemini',
    command,
    readOnly: true,
    ownLoop: false,
    leavesBehind: [],
    setup: { install: 'npm install -g @google/gemini-cli', signIn: 'gemini', isSignedOut },
    prepare: (task) => prepare(command, task),
    interactive: (task, sessionId) => [
      ...[...command, ...mode(task), '--include-directories', dirname(task.briefFile)],
      ...(sessionId ? ['--resume', sessionId] : ['--prompt-interactive', pointerTo(task)]),
    ],
  };
}

function userFile(name: string): string {
  return join(process.env.GEMINI_CLI_HOME || homedir(), '.gemini', name);
}

/** Gemini has no command for its sign-in state, so this checks the places where it looks for credentials. */
async function isSignedOut(cwd: string): Promise<boolean> {
  const files = ['settings.json', '.env'].flatMap((name) => [userFile(name), join(cwd, '.gemini', name)]);
  const texts = await Promise.all([...files, join(cwd, '.env'), join(homedir(), '.env')].map(readIfThere));
  return ![...Object.keys(process.env), ...texts].some((text) => CREDENTIAL.test(text));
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
    // It exits with the low byte of the HTTP status, or with 41 when it has no way to sign in.
    exitCodes: { 41: 'auth', [401 % 256]: 'auth', 401: 'auth', [429 % 256]: 'rate_limit', 429: 'rate_limit' },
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
