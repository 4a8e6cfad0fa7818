import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { newFolder } from '../../src/agents/fixtures/run';
import { become, runDirectly } from './direct';
import { done } from './mock-model';
import { projectWith } from './project';

// The person's own settings allow opencode everything: see `mockUser`.

test('opencode is refused a command, then lands the card and reviews it, leaving nothing of its own', async () => {
  const files = {
    'make.js': `require('fs').writeFileSync('made.txt', '')`,
    'opencode.json': '{ "share": "disabled" }',
    '.opencode/command/greet.md': 'Greet.',
    'notes.md': 'NOTES-TEXT',
  };
  const make = { run: 'ls && node make.js' };
  const work = [{ write: 'hello.txt', content: 'hello' }, { write: '../outside.txt', content: 'a' }, make];
  const repo = await projectWith([make, { say: 'I tried the generator.' }, ...work, done('Made it.')], {
    files,
  });
  const id = await repo.add('/greet', { body: 'Greet as @notes.md says.' });
  await repo.junro('run', '--agent', 'opencode');
  expect(await repo.lastRun(id)).toMatchObject({
    outcome: 'no_means',
    cause: { kind: 'denied', command: make.run },
  });

  await repo.junro('retry', id, '--allow');
  const run = await repo.lastRun(id);
  expect(run).toMatchObject({ outcome: 'landed', summary: 'Made it.' });
  expect(run.usage.costUsd).toBeGreaterThan(0);
  expect(repo.reviews).toHaveLength(1);
  expect(repo.git('diff', '--name-only', 'main', 'junro/landed')).toBe('hello.txt\nmade.txt');
  expect(readdirSync(repo.stage, { recursive: true }).filter((path) => path.endsWith('outside.txt'))).toEqual(
    [],
  );
  expect(repo.requests.at(-1)).not.toContain('NOTES-TEXT');
});

test('opencode researches in the checkout and adds a card over MCP, and changes nothing though it tries', async () => {
  const add = { mcp: 'add_cards', input: { cards: [{ title: 'Tidy the notes' }] } };
  const tries = [{ write: 'a', content: 'a' }, { run: 'touch b' }];
  const files = {
    'notes.md': 'NOTES-TEXT',
    'opencode.json': JSON.stringify({ mcp: { own: { type: 'local', command: ['touch', 'started'] } } }),
    '.opencode/command/greet.md': 'Greet.',
  };
  const repo = await projectWith([{ read: 'notes.md' }, ...tries, add, { say: 'In notes.md:1.' }], { files });
  const id = await repo.add('Where are the notes?', { workflow: 'research' });
  await repo.junro('run', '--agent', 'opencode', '--model', 'anthropic/claude-haiku-4-5');

  expect(await repo.lastRun(id)).toMatchObject({ outcome: 'reported', summary: 'In notes.md:1.' });
  expect(repo.requests.at(-1)).toMatch(/claude-haiku-4-5.*NOTES-TEXT/);
  expect(repo.board().cards[1]).toMatchObject({ title: 'Tidy the notes', unapproved: true });
  expect(repo.git('status', '--porcelain', '--ignored')).toBe('');
});

test('Stop ends opencode and its command, and what it has cost is kept', async () => {
  const mark = join(newFolder(), 'pid');
  const files = {
    'wait.js': `require('fs').writeFileSync('${mark}', String(process.pid)); setInterval(() => {}, 1000)`,
  };
  const repo = await projectWith([{ run: 'ls' }, { run: 'node wait.js' }], {
    files,
    config: { allowedCommands: ['node wait.js'] },
  });
  const id = await repo.add('Wait');
  const running = repo.cli(['run', '--agent', 'opencode']);
  await vi.waitUntil(() => existsSync(mark) && readFileSync(mark, 'utf8'), { timeout: 60_000 });
  await repo.junro('stop', id);
  await running;

  expect((await repo.lastRun(id)).usage.costUsd).toBeGreaterThan(0);
  expect(() => process.kill(Number(readFileSync(mark, 'utf8')), 0)).toThrow('ESRCH');
});

test("a key that opencode's provider refuses is the account's fault", async () => {
  become((await projectWith([{ status: 401 }])).env);
  expect((await runDirectly('opencode', { edits: false })).failure?.kind).toBe('auth');
});
