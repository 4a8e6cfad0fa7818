import { mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { Agent, AgentTask, Invocation } from '../agent';
import { stepsOf } from '../shell';
import { shellRules } from './claude';
import { CLAUDE_KEYS } from './claude-setup';
import { RUNS, taktOutcome, taktRuns } from './takt-run';

/**
 * TAKT takes its task only as an argument, rewrites its braces and hands it to a CLI that expands `@file`.
 * So the brief goes in a file, and in the worktree, since that is all that TAKT's agents may read.
 */
const BRIEF = `${RUNS}/junro-brief.md`;

export function takt(command: string[]): Agent {
  return {
    name: 'takt',
    command,
    // TAKT's permissions come from its configuration and workflow, so no argument can make it read-only.
    readOnly: false,
    ownLoop: true,
    leavesBehind: ['runs', '.runtime', '.gitignore', 'persona_sessions.json', 'session-state.json'].map(
      (name) => `.takt/${name}`,
    ),
    setup: {
      install: 'npm install -g takt',
      signIn: '',
      // The first with `--workflow`.
      oldest: '0.34.0',
      keys: CLAUDE_KEYS,
      // TAKT signs in through its provider, so Junro cannot check it.
      account: () => Promise.resolve({ kind: 'unknown' }),
    },
    prepare: (task) => prepare(command, task),
  };
}

async function prepare(command: string[], task: AgentTask): Promise<Invocation> {
  const brief = join(task.folder, BRIEF);
  await mkdir(dirname(brief), { recursive: true });
  await writeFile(brief, task.brief);
  const earlier = await taktRuns(task.folder);
  let previous = '';
  let providerError = '';
  return {
    argv: [
      // Without --skip-git, TAKT switches branch and pushes.
      ...[...command, '--pipeline', '--skip-git', `--workflow=${task.taktWorkflow ?? (await oneStep(task))}`],
      ...(task.model ? [`--model=${task.model}`] : []),
      `--task=Read all of ${BRIEF} and carry out the brief in it.`,
    ],
    env: { NO_UPDATE_NOTIFIER: '1', ...(task.taktWorkflow ? {} : permissions(task)) },
    showsTools: false,
    read(line) {
      // A spinner redraws its line many times a second.
      const text = stripVTControlCharacters(line.slice(line.lastIndexOf('\r') + 1));
      if (!text.trim()) return [];
      // TAKT's log says only that the provider's CLI failed. The reason is the last line that this CLI printed.
      if (text === 'Status: error') providerError = previous;
      previous = text;
      return [{ type: 'say', text }];
    },
    async conclude() {
      await rm(brief, { force: true });
      const run = (await taktRuns(task.folder)).findLast((folder) => !earlier.includes(folder));
      return run ? taktOutcome(run, providerError) : [];
    },
  };
}

/** The workflow is written as JSON, which is also valid YAML. */
async function oneStep({ scratch, edits }: AgentTask): Promise<string> {
  const step = {
    name: 'card',
    edit: edits,
    required_permission_mode: edits ? 'edit' : 'readonly',
    instruction: 'Do what the request says, and end with the answer that it asks for.',
    rules: [{ condition: 'Answered', next: 'COMPLETE' }],
  };
  const file = join(scratch, 'takt-workflow.yaml');
  await writeFile(file, JSON.stringify({ name: 'junro', max_steps: 1, initial_step: 'card', steps: [step] }));
  return file;
}

/** Permissions go in the environment, because newer versions of TAKT refuse provider options in a workflow. */
function permissions({ edits, allowedCommands }: AgentTask): Record<string, string> {
  const profile = { default_permission_mode: edits ? 'edit' : 'readonly' };
  const providers = ['claude', 'claude-sdk', 'codex', 'opencode', 'cursor', 'copilot'];
  // TAKT joins the rules into one argument, which Claude Code splits again at any closing bracket.
  const steps = stepsOf(allowedCommands).filter((step) => !step.includes(')'));
  const tools = ['Read', 'Grep', 'Glob', ...(edits ? steps.flatMap(shellRules) : [])];
  return {
    TAKT_PROVIDER_PROFILES: JSON.stringify(Object.fromEntries(providers.map((name) => [name, profile]))),
    TAKT_PROVIDER_OPTIONS: JSON.stringify({ claude: { allowed_tools: tools } }),
  };
}
