import { mkdir, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Agent, AgentTask, Invocation } from '../agent';
import { ask } from '../ask';
import { jsonSchemaOf } from '../json-schema';
import { pointerTo } from '../prompt';
import { readIfThere } from '../read-files';
import { stepsOf, wordsOf } from '../shell';
import { codexEvents } from './codex-events';
import { codexRefusals } from './codex-refusals';

/** Codex takes rules only from a configuration folder. */
const RULES = '.codex/rules/junro.rules';

export function codex(command: string[]): Agent {
  return {
    name: 'codex',
    command,
    readOnly: true,
    ownLoop: false,
    leavesBehind: [RULES],
    setup: {
      install: 'npm install -g @openai/codex',
      signIn: 'codex login',
      async isSignedOut(cwd) {
        // `login status` knows nothing of keys in the environment, other providers or a wrapper's flags.
        if (process.env.CODEX_API_KEY || process.env.OPENAI_API_KEY || command.length > 1) return false;
        const config = await readIfThere(join(codexHome(), 'config.toml'));
        if (/^\s*(?:model_provider|profile)\s*=/m.test(config)) return false;
        const status = await ask([...command, 'login', 'status'], cwd);
        return /^Not logged in/m.test(`${status?.stdout}\n${status?.stderr}`);
      },
    },
    prepare: (task) => prepare(command, task),
    interactive: (task, sessionId) => [
      ...command,
      ...(sessionId ? ['resume'] : []),
      ...[...sandbox(task), '--ask-for-approval', 'on-request'],
      ...['--', sessionId ?? pointerTo(task)],
    ],
  };
}

function codexHome(): string {
  return process.env.CODEX_HOME || join(homedir(), '.codex');
}

async function prepare(command: string[], task: AgentTask): Promise<Invocation> {
  const rules = join(task.folder, RULES);
  const ruled =
    task.edits && task.allowedCommands.length > 0 && (await writeRules(rules, task.allowedCommands));
  const schema = join(task.scratch, 'codex-schema.json');
  if (task.form) await writeFile(schema, jsonSchemaOf(task.form, true));
  return {
    argv: [
      ...[...command, 'exec', '--json', '--skip-git-repo-check', ...sandbox(task)],
      // Rules are ignored in a read-only run, because an allowed command runs outside the sandbox.
      ...(task.edits ? [] : ['--ignore-rules']),
      ...(task.form ? ['--output-schema', schema] : []),
      ...overrides(task).flatMap((override) => ['-c', override]),
      '-',
    ],
    input: task.brief,
    showsTools: true,
    read: codexEvents(task.folder),
    async conclude({ sessionId }) {
      if (ruled) await rm(rules, { force: true });
      return sessionId ? codexRefusals(codexHome(), sessionId) : [];
    },
  };
}

function sandbox(task: AgentTask): string[] {
  return [
    ...['--sandbox', task.edits ? 'workspace-write' : 'read-only'],
    ...(task.model ? [`--model=${task.model}`] : []),
  ];
}

/**
 * Lets the project's commands run outside the sandbox, which blocks even the loopback network that many tests need.
 * Returns false if `.codex` is a file, and the commands then run inside the sandbox.
 */
async function writeRules(file: string, commands: string[]): Promise<boolean> {
  const rule = (step: string): string =>
    `prefix_rule(pattern=${JSON.stringify(wordsOf(step))}, decision="allow")\n`;
  try {
    await mkdir(dirname(file), { recursive: true });
  } catch {
    return false;
  }
  await writeFile(file, stepsOf(commands).map(rule).join(''));
  return true;
}

/** The values are written as JSON, whose strings and arrays are also valid TOML. */
function overrides({ mcp, folder, edits }: AgentTask): string[] {
  const toml = JSON.stringify;
  const server = mcp && [
    `command=${toml(mcp.command)}`,
    `args=${toml(mcp.args)}`,
    ...Object.entries(mcp.env).map(([name, value]) => `env.${name}=${toml(value)}`),
    'required=true',
    'default_tools_approval_mode="approve"',
  ];
  return [
    'approval_policy="never"',
    // Codex loads the rules, hooks and servers in the repository's `.codex` folder only if the project is trusted.
    `projects={${toml(folder)}={trust_level="${edits ? 'trusted' : 'untrusted'}"}}`,
    ...(server ?? []).map((setting) => `mcp_servers.junro.${setting}`),
  ];
}
