import { join } from 'node:path';
import { expect, test } from 'vitest';
import { repoWithClaude } from '../support/fake-claude';
import { connect } from '../support/mcp-client';
import { scenario } from '../support/scenario';

const BUILD = { write: { 'a.txt': 'a' }, result: { outcome: 'done', summary: 'Made it.' } };

test("a subscriber's API key reaches the checks and no agent, and the person is told", async () => {
  const repo = repoWithClaude([BUILD, {}], {
    files: { 'check.js': 'process.exit(process.env.ANTHROPIC_API_KEY ? 0 : 1)' },
  });
  repo.signal('subscribed');
  repo.env.ANTHROPIC_API_KEY = 'dummy';
  const told = 'claude runs on your subscription (max). ANTHROPIC_API_KEY is kept from it.';
  expect((await repo.cli(['doctor'])).stdout).toContain(told);

  const id = await repo.add('Make a');
  expect((await repo.cli(['run', '--auto'])).stderr).toContain(told);
  expect((await repo.lastRun(id)).outcome).toBe('landed');
  await repo.cli(['take-over', await repo.add('Make b')]);
  expect(repo.read(join(repo.stage, 'keys.txt'))).toBe('author none\nreviewer none\nauthor none\n');
});

test('a CLI that is too old is named with the version needed, and no card is claimed', async () => {
  const repo = repoWithClaude([]);
  const gemini = { command: [process.execPath, join(repo.stage, 'gemini.cjs')] };
  repo.write(gemini.command[1], 'console.log("0.38.2")');
  const config = JSON.parse(repo.read('.junro/config.json'));
  repo.write('.junro/config.json', JSON.stringify({ ...config, agents: { ...config.agents, gemini } }));
  const id = await repo.add('Make a');
  for (const verb of ['doctor', 'run']) {
    const { code, stdout, stderr } = await repo.cli([verb, '--agent', 'gemini']);
    expect([code, stdout + stderr]).toEqual([
      1,
      expect.stringContaining('gemini 0.39.1 or later, and this is 0.38.2'),
    ]);
  }
  expect((await repo.show(id)).runs).toEqual([]);
});

test('a Node that is too old is named', async () => {
  const repo = repoWithClaude([]);
  repo.write('old.cjs', "Object.defineProperty(process.versions, 'node', { value: '18.20.4' })");
  const { code, stderr } = await repo.cli(['run'], { env: { NODE_OPTIONS: '-r ./old.cjs' } });
  expect([code, stderr]).toEqual([1, expect.stringContaining('Node.js 20.3 or later, and this is 18.20.4')]);
});

scenario(
  'a server that Codex gives no variables leaves autopilot to others',
  { posix: true },
  async (repo) => {
    const id = await repo.add('Make a');
    const choices = { agent: 'test', parallel: 1 };
    const autopilot = {
      on: true,
      since: 1,
      choices,
      budget: { maxRuns: 5, maxReview: 5 },
      untilIdle: true,
      runs: 0,
      costUsd: 0,
    };
    repo.write(repo.boardFile, JSON.stringify({ ...repo.board(), autopilot }));
    const { PATH, HOME } = repo.env;
    const codex = await connect({ ...repo, env: { PATH, HOME } }, { name: 'codex-mcp-client' });
    await codex.call('add_cards', { cards: [{ title: 'Make b' }] });
    expect((await repo.show(id)).runs).toEqual([]);

    await repo.junro('add', 'Make c', '--after', id);
    expect((await repo.show(id)).runs).toHaveLength(1);
  },
);
