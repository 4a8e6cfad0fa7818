import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parse } from 'jsonc-parser';
import * as z from 'zod';
import type { Agent, AgentTask, Invocation } from '../agent';
import { pointerTo } from '../prompt';
import { readIfThere } from '../read-files';
import { acpInvocation } from './acp';
import { opencodeEvents } from './opencode-events';

/** `command` is the program, with or without the `acp` that starts its server. */
export function opencode(command: string[]): Agent {
  const program = command.includes('acp') ? command.slice(0, command.lastIndexOf('acp')) : command;
  return {
    name: 'opencode',
    command: program,
    readOnly: true,
    ownLoop: false,
    // It installs its plugin library into a repository's `.opencode`.
    leavesBehind: ['.opencode/.gitignore', '.opencode/node_modules'],
    // It has models that need no account, so it is never certainly signed out.
    setup: {
      install: 'npm install -g opencode-ai',
      signIn: 'opencode auth login',
      account: () => Promise.resolve({ kind: 'unknown' }),
    },
    prepare: (task) => prepare([...program, 'acp', ...command.slice(program.length + 1)], task),
    interactive: (task, sessionId) => [
      ...program,
      ...(task.edits ? [] : ['--agent=plan']),
      ...(task.model ? [`--model=${task.model}`] : []),
      ...(sessionId ? ['--session', sessionId] : ['--prompt', pointerTo(task)]),
    ],
  };
}

async function prepare(argv: string[], task: AgentTask): Promise<Invocation> {
  const invocation = await acpInvocation([...argv, '--print-logs', '--log-level', 'ERROR'], task);
  const restore = await keepSettings(task.folder);
  let restored: Promise<void> | undefined;
  const events = opencodeEvents();
  return {
    ...invocation,
    env: {
      OPENCODE_CONFIG_CONTENT: JSON.stringify(settingsFor(task, process.env.OPENCODE_CONFIG_CONTENT)),
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      // The repository's plugins and servers would run even with read-only tools.
      ...(!task.edits && { OPENCODE_DISABLE_PROJECT_CONFIG: '1' }),
    },
    converse: (hear) =>
      invocation.converse?.((event) => {
        // It has read its settings by now, and they are put back at once in case this process is killed.
        if (event.type === 'session') restored ??= restore();
        events.correct(event).forEach(hear);
      }),
    readStderr: events.readLog,
    async conclude(result) {
      await invocation.conclude?.(result);
      await (restored ?? restore());
      return result.ending.kind === 'timed_out' ? events.stillRetrying() : [];
    },
  };
}

/** By default opencode allows nearly everything. A subagent's requests never reach the client, so it would wait for ever. */
const ALWAYS = { task: 'deny', question: 'deny', external_directory: 'ask' };
/** Edits outside the folder ask as `external_directory`. Those inside are left to the person's own rules. */
const EDITING = {
  ...ALWAYS,
  bash: 'ask',
  edit: { '.git': 'ask', '.git/*': 'ask' },
  webfetch: 'deny',
  websearch: 'deny',
};
/** The last rule that matches wins, and `*_*` matches the tools of every MCP server. */
const READ_ONLY = { '*_*': 'deny', ...ALWAYS, bash: 'deny', edit: 'deny' };

const section = z.looseObject({}).optional();
const Settings = z.looseObject({ agent: section, experimental: section }).catch({});

/** An agent's own permissions outrank those of every settings file, so the run gets an agent of its own. */
function settingsFor({ edits }: AgentTask, inherited = '{}'): object {
  const own = Settings.parse(parse(inherited));
  const permission = { ...(edits ? EDITING : READ_ONLY), 'junro_*': 'allow' };
  return {
    ...own,
    default_agent: 'junro',
    agent: { ...own.agent, junro: { mode: 'primary', permission } },
    // Otherwise a refusal ends the turn, with no answer.
    experimental: { ...own.experimental, continue_loop_on_deny: true },
    snapshot: false,
  };
}

const SETTINGS_FILES = ['opencode.json', 'opencode.jsonc'].flatMap((name) => [name, join('.opencode', name)]);
const ADDED_SCHEMA = '\n  "$schema": "https://opencode.ai/config.json",';

/** opencode writes a `$schema` into each settings file that lacks one. That is no part of a card's work, so it is undone. */
async function keepSettings(folder: string): Promise<() => Promise<void>> {
  const files = SETTINGS_FILES.map((name) => join(folder, name));
  const before = await Promise.all(files.map(async (file) => ({ file, text: await readIfThere(file) })));
  return async () => {
    for (const { file, text } of before) {
      const marked = text.replace(/^\s*\{/, () => `{${ADDED_SCHEMA}`);
      if (marked !== text && (await readIfThere(file)) === marked) await writeFile(file, text);
    }
  };
}
