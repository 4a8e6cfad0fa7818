import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { newFolder } from './fixtures/run';
import { probeAgent, requireAgent } from './probe';
import { agentNames, resolveAgent } from './registry';

function claudeThatPrints(status: string) {
  const file = join(newFolder(), 'claude.cjs');
  writeFileSync(file, `console.log(process.argv[2] === '--version' ? '2.1.0 (Claude Code)' : '${status}')`);
  return resolveAgent('claude', { claude: { command: [process.execPath, file] } });
}

test('an unknown agent is refused with the names there are', () => {
  const settings = { mine: { command: ['a'] }, codex: { command: ['b'] } };
  expect(agentNames(settings)).toEqual(['claude', 'codex', 'gemini', 'takt', 'opencode', 'mine']);
  expect(() => resolveAgent('constructor', settings)).toThrow(/unknown-agent.*mine/);
});

test('a missing program is refused with the command that installs it', async () => {
  const agent = resolveAgent('codex', { codex: { command: ['./codex'] } });
  await expect(requireAgent(agent, newFolder())).rejects.toThrow(/agent-missing.*@openai\/codex/);
});

test('a signed-out agent is refused with the command that signs in', async () => {
  const agent = claudeThatPrints('{"loggedIn":false}');
  await expect(requireAgent(agent, newFolder())).rejects.toThrow(/agent-signed-out.*claude auth login/);
});

test('in doubt, an agent is ready', async () => {
  const probe = await probeAgent(claudeThatPrints('unknown command'), newFolder());
  expect(probe).toMatchObject({ refusal: undefined, program: process.execPath, version: '2.1.0' });
});

test('a custom agent is looked for on PATH, and never started', async () => {
  const agent = resolveAgent('mine', { mine: { command: ['git'] } });
  expect(await probeAgent(agent, newFolder())).toMatchObject({ refusal: undefined, version: undefined });
});

test.each([
  ['claude', '2.0.76 (Claude Code)', '2.1.0'],
  ['codex', 'codex-cli 0.99.0', '0.122.0'],
  ['gemini', 'fetched by manager 3.1\\n0.39.0', '0.39.1'],
  ['gemini', '0.39.1', undefined],
  ['gemini', '0.100.0-preview.1', undefined],
  ['codex', 'codex-cli 0.0.0', undefined],
])('%s that calls itself %s needs %s', async (name, printed, needed) => {
  const file = join(newFolder(), 'cli.cjs');
  writeFileSync(file, `console.log('${printed}')`);
  const agent = resolveAgent(name, { [name]: { command: [process.execPath, file] } });
  expect((await probeAgent(agent, newFolder())).refusal?.needed).toBe(needed);
});
