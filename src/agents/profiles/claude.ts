import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { platform } from '../../process/platform';
import type { Agent, AgentTask, Invocation } from '../agent';
import { jsonSchemaOf } from '../json-schema';
import { pointerTo } from '../prompt';
import { stepsOf } from '../shell';
import { claudeEvents } from './claude-events';
import { claudeSetup } from './claude-setup';

const WEB = ['WebSearch', 'WebFetch'];
/** These tools need no approval, and could move the work out of its worktree or past the end of the run. */
const DENIED_TOOLS = ['EnterWorktree', 'CronCreate', 'ScheduleWakeup'];

export function claude(command: string[]): Agent {
  return {
    name: 'claude',
    command,
    readOnly: true,
    ownLoop: false,
    leavesBehind: [],
    setup: claudeSetup(command),
    prepare: (task) => prepare(command, task),
    interactive: (task, sessionId) => [
      ...command,
      ...['--permission-mode', task.edits ? 'acceptEdits' : 'default'],
      ...(task.model ? [`--model=${task.model}`] : []),
      // --add-dir is avoided because it opens a trust dialog whose default is to exit.
      `--allowedTools=Read(/${platform.posixPath(task.briefFile)})`,
      ...(sessionId ? ['--resume', sessionId] : ['--', pointerTo(task)]),
    ],
  };
}

async function prepare(command: string[], task: AgentTask): Promise<Invocation> {
  // These are passed as files, because a Windows shim would reinterpret the quotes and brackets in an argument.
  const settings = join(task.scratch, 'claude-settings.json');
  const servers = join(task.scratch, 'claude-mcp.json');
  const allow = ['mcp__junro', ...(task.edits ? stepsOf(task.allowedCommands).flatMap(shellRules) : WEB)];
  if (task.readable) allow.push(`Read(/${platform.posixPath(task.readable)}/**)`);
  const mcpServers = task.mcp ? { junro: { ...task.mcp, alwaysLoad: true } } : {};
  await writeFile(settings, JSON.stringify({ permissions: { allow, deny: DENIED_TOOLS } }));
  await writeFile(servers, JSON.stringify({ mcpServers }));
  return {
    argv: [
      ...command,
      ...['-p', '--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose'],
      ...['--settings', settings, '--mcp-config', servers, '--strict-mcp-config'],
      ...(task.edits ? ['--permission-mode', 'acceptEdits'] : READ_ONLY),
      ...(task.model ? [`--model=${task.model}`] : []),
      ...(task.form ? ['--json-schema', jsonSchemaOf(task.form, false)] : []),
      ...(task.budgetUsd === undefined ? [] : ['--max-budget-usd', String(task.budgetUsd)]),
    ],
    input: `${JSON.stringify(message(task.brief))}\n`,
    // With background tasks, Claude Code would keep working after its first result.
    env: { CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1', CLAUDECODE: undefined },
    showsTools: true,
    read: claudeEvents(task.folder),
  };
}

/** The repository's settings are not loaded, because its hooks would run even with read-only tools. */
const READ_ONLY = [
  ...['--permission-mode', 'dontAsk', '--setting-sources', 'user'],
  ...['--tools', ['Read', 'Grep', 'Glob', ...WEB].join(',')],
];

/** Returns rules that allow the command both as written and with further arguments. */
export function shellRules(command: string): string[] {
  const literal = command.replace(/[\\()]/g, '\\$&');
  // On Windows the shell tool is PowerShell, which has rules of its own.
  return ['Bash', 'PowerShell'].flatMap((tool) => [`${tool}(${literal})`, `${tool}(${literal} *)`]);
}

/** Only a message's last block is searched for slash commands and `@file`, so the brief arrives untouched. */
function message(brief: string): object {
  const content = [brief, 'Carry out the brief above.'].map((text) => ({ type: 'text', text }));
  return { type: 'user', message: { role: 'user', content } };
}
