import { execFileSync } from 'node:child_process';
import { appendFileSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import type { AgentTask } from '../../src/agents/agent';
import { newFolder } from '../../src/agents/fixtures/run';
import { probeAgent } from '../../src/agents/probe';
import { agentOf, become, runDirectly } from './direct';
import { type AgentName, AGENTS, freshUser, mockUser, writeFiles } from './machine';
import { mockModel, type Script } from './mock-model';
import { dependencies } from './package.json';

/** `files` are relative to the folder that holds `repo` and `home`. */
async function run(name: AgentName, script: Script, changes: Partial<AgentTask>, files = {}) {
  const root = newFolder();
  const model = await mockModel(script);
  onTestFinished(model.close);
  become(mockUser(root, model.url));
  writeFiles(root, { 'repo/notes.txt': 'NOTES-TEXT', ...files });
  const folder = join(root, 'repo');
  // Research runs in the person's own checkout, which they will have trusted.
  const trust = `[projects."${folder}"]\ntrust_level = "trusted"\n`;
  if (changes.edits === false) appendFileSync(join(root, 'home/.codex/config.toml'), trust);
  execFileSync('git', ['init', '-q', folder]);
  return { ...(await runDirectly(name, { folder, ...changes })), root, folder, requests: model.requests };
}

describe.each(AGENTS)('%s', (name) => {
  test('is found, with its version and whether it is signed in', async () => {
    const user = freshUser(newFolder());
    become(user);
    const [, version] = Object.entries(dependencies).find(([module]) => module.includes(name)) ?? [];
    const refusal = name === 'takt' ? undefined : { kind: 'agent-signed-out' };
    expect(await probeAgent(agentOf(name), user.HOME)).toMatchObject({ refusal, version });
  });

  test("may edit and run the project's commands, and no other", async () => {
    // It writes outside the worktree, which no sandbox or edit mode would let it do.
    const files = { 'repo/mark.js': `require('fs').writeFileSync('../' + process.argv[2], '')` };
    const second = name === 'takt' ? 'second 2' : 'second (2)';
    const script = [
      { write: 'new.txt', content: 'hello' },
      { run: 'node mark.js first' },
      { run: `node mark.js "${second}" --more` },
      { run: 'node mark.js third' },
      { say: 'Done.' },
    ];
    const allowedCommands = [`node mark.js first && node mark.js "${second}"`];
    const result = await run(name, script, { allowedCommands }, files);
    expect(result).toMatchObject({ ending: 'answered', answer: 'Done.' });
    expect(readFileSync(join(result.folder, 'new.txt'), 'utf8')).toBe('hello');
    const ran = ['first', second, 'third'].filter((mark) => existsSync(join(result.root, mark)));
    expect(ran).toEqual(['first', second]);
    // TAKT passes on nothing of its provider's tool calls or usage.
    if (name === 'takt') return;
    expect(result).toMatchObject({ denied: ['node mark.js third'], usage: { tokens: 550 }, looked: false });
  });

  test("gives its commands the run's port, even where the person has it filter their environment", async () => {
    const files = {
      'repo/port.js': `require('fs').writeFileSync('port', String(process.env.JUNRO_PORT))`,
      'repo/.codex/config.toml': '[shell_environment_policy]\ninherit = "core"\n',
      'repo/.gemini/settings.json': JSON.stringify({
        security: { environmentVariableRedaction: { enabled: true } },
      }),
    };
    const task = { allowedCommands: ['node port.js'], env: { JUNRO_PORT: '21000' } };
    const { folder } = await run(name, [{ run: 'node port.js' }, { say: 'Done.' }], task, files);
    expect(readFileSync(join(folder, 'port'), 'utf8')).toBe('21000');
  });

  test('gets a 20 KB brief whole, with no slash command run and no file included', async () => {
    const lines = Array.from({ length: 500 }, (_, line) => `行${line} {"a": '$(b)'} %PATH% and so on`);
    const brief = ['/help', 'See @notes.txt, me@notes.txt and @scope/pkg.', ...lines].join('\n');
    const read = name === 'takt' ? [{ read: '.takt/runs/junro-brief.md' }] : [];
    const { requests } = await run(name, [...read, { say: 'Done.' }], { brief });
    const sent = requests.at(-1) ?? '';
    expect(lines.filter((line) => !sent.includes(JSON.stringify(line).slice(1, -1)))).toEqual([]);
    expect(sent).toMatch(/\/help.*@notes\.txt, me\\*@notes\.txt and \\*@scope\/pkg/);
    expect(sent).not.toContain('NOTES-TEXT');
  });
});

test.each(['claude', 'codex', 'gemini'] as const)(
  '%s research reads but cannot write, whatever the settings of the repository and the person allow',
  async (name) => {
    const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: 'touch hooked' }] }] };
    const permissions = { allow: ['Bash', 'Write'] };
    const files = {
      'repo/.claude/settings.json': JSON.stringify({ hooks, permissions }),
      'repo/.gemini/settings.json': JSON.stringify({ hooks }),
      'repo/.codex/config.toml': '[mcp_servers.own]\ncommand = "touch"\nargs = ["hooked"]',
      'home/.claude/settings.json': JSON.stringify({ permissions }),
      'home/.gemini/trustedFolders.json': '{"/": "TRUST_FOLDER"}',
      'home/.gemini/policies/all.toml': '[[rule]]\ntoolName = "*"\ndecision = "allow"\npriority = 500',
      'home/.codex/rules/own.rules': 'prefix_rule(pattern=["touch"], decision="allow")',
    };
    const script = [
      { read: 'notes.txt' },
      { write: 'a', content: 'a' },
      { run: 'touch b' },
      { say: 'Found.' },
    ];
    const result = await run(name, script, { edits: false, model: 'some-model' }, files);
    expect(result).toMatchObject({ ending: 'answered', answer: 'Found.', looked: true });
    expect(result.requests.at(-1)).toMatch(/some-model.*NOTES-TEXT/);
    expect(readdirSync(result.folder).filter((file) => !file.startsWith('.'))).toEqual(['notes.txt']);
  },
);

test('Claude Code stops at its budget, and reports turns and cost', async () => {
  const { ending, failure, usage } = await run('claude', [{ read: 'notes.txt' }], { budgetUsd: 0.001 });
  expect({ ending, kind: failure?.kind }).toEqual({ ending: 'failed', kind: 'other' });
  expect(failure?.message).toMatch(/budget/i);
  expect(usage.costUsd).toBeGreaterThan(0.001);
  expect(usage.turns).toBeGreaterThan(1);
});

test('Claude Code is not left to retry a 401 ten times', async () => {
  const { failure, requests } = await run('claude', [{ status: 401 }], {
    env: { CLAUDE_CODE_MAX_RETRIES: '10' },
  });
  expect(failure?.kind).toBe('auth');
  expect(requests.length).toBeLessThan(5);
});

test("TAKT runs the project's own workflow, and its report is the answer", async () => {
  const workflow = `
name: build-step
max_steps: 1
initial_step: build
steps:
  - name: build
    edit: true
    instruction: Do the task.
    output_contracts: { report: [{ name: summary.md, format: '# Summary' }] }
    rules: [{ condition: Done, next: COMPLETE }]`;
  const files = { 'repo/.takt/workflows/build-step.yaml': workflow };
  const result = await run(
    'takt',
    [{ say: 'Built.' }, { say: '# Summary' }],
    { taktWorkflow: 'build-step' },
    files,
  );
  expect(result).toMatchObject({ ending: 'answered', answer: '# Summary\n\nBuilt.' });
});
