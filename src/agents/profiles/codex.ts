import { mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Agent, AgentTask, Invocation } from '../agent';
import { jsonSchemaOf } from '../json-schema';
import { pointerTo } from '../prompt';
import { stepsOf, wordsOf } from '../shell';
import { codexEvents } from './codex-events';
import { codexRefusals } from './codex-refusals';
import { codexHome, codexSetup } from './codex-setup';

/** Codex takes rules only from a configuration folder. */
const RULES = '.codex/rules/junro.rules';

export function codex(command: string[]): Agent {
  return {
    name: 'codex',
    command,
    readOnly: true,
    ownLoop: false,
    leavesBehind: [RULES],
    setup: codexSetup(command),
    prepare: (task) => prepare(command, task),
    interactive: (task, sessionId) => [
      ...command,
      ...(sessionId ? ['resume'] : []),
      ...[...sandbox(task), '--ask-for-approval', 'on-request'],
      ...shellVariables(task),
      ...['--', sessionId ?? pointerTo(task)],
    ],
  };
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
      ...shellVariables(task),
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

/** The person's `shell_environment_policy` may let commands inherit next to nothing. */
function shellVariables({ env }: AgentTask): string[] {
  return Object.entries(env).flatMap(([name, value]) =>
    value ? ['-c', `shell_environment_policy.set.${name}=${JSON.stringify(value)}`] : [],
  );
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
