import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DIST } from '../integration/support/repo';
import { become, runDirectly } from './direct';
import { done } from './mock-model';
import { projectWith } from './project';

/** A field of the last tool result, however many times the API has quoted it. */
const field = (request: string, name: string) =>
  [...request.replaceAll('\\', '').matchAll(new RegExp(`"${name}":"([^"]+)"`, 'g'))].at(-1)?.[1];

test.each(['claude', 'codex'] as const)(
  'a %s chat claims a card over MCP, and lands it once the checks pass',
  async (agent) => {
    const write = (content) => (request) => ({ write: join(field(request, 'folder'), 'hello.txt'), content });
    const submit = (request) => ({
      mcp: 'submit_card',
      input: { runId: field(request, 'runId'), answer: 'Greeted.' },
    });
    const claim = { mcp: 'claim_card', input: {} };
    const repo = await projectWith([claim, write('BAD'), submit, write('hello'), submit, { say: 'Landed.' }]);
    const id = await repo.add('Greet');
    become(repo.env);
    const args = [join(DIST, 'cli.js'), '-C', repo.root, 'mcp'];
    const mcp = { command: process.execPath, args, env: { GIT_CONFIG_GLOBAL: repo.env.GIT_CONFIG_GLOBAL } };
    // The chat is opened on the folder that holds both the repository and its worktrees.
    await runDirectly(agent, { folder: repo.stage, brief: 'Take whatever is ready.', mcp });

    expect(repo.requests[3]).toContain('bad word in hello.txt');
    expect(field(repo.requests[5], 'state')).toBe('landed');
    expect(await repo.show(id)).toMatchObject({
      group: 'done',
      runs: [{ outcome: 'landed', summary: 'Greeted.' }],
    });
    expect(repo.git('show', 'junro/landed:hello.txt')).toBe('hello');
  },
);

test.each(['claude', 'codex'])(
  'a read-only %s run adds a card, which autopilot leaves for the person',
  async (agent) => {
    const add = { mcp: 'add_cards', input: { cards: [{ title: 'Tidy the notes' }] } };
    const repo = await projectWith([{ read: 'notes.md' }, add, { say: 'They are in notes.md:1.' }]);
    await repo.add('Where are the notes?', { workflow: 'research' });
    await repo.junro('run', '--agent', agent, '--auto');

    expect(repo.board().cards).toMatchObject([
      { status: 'done' },
      { title: 'Tidy the notes', unapproved: true, runs: [] },
    ]);
  },
);

test("Gemini CLI has Junro's tools while it edits, and no settings of Junro's land", async () => {
  const add = { mcp: 'add_cards', input: { cards: [{ title: 'Tidy the notes' }] } };
  const script = [add, { write: 'hello.txt', content: 'hello' }, done('Greeted.')];
  const repo = await projectWith(script, { config: { reviewer: false } });
  await repo.add('Greet');
  await repo.junro('run', '--agent', 'gemini');

  expect(repo.board().cards).toMatchObject([
    { status: 'done' },
    { title: 'Tidy the notes', unapproved: true },
  ]);
  expect(repo.git('diff', '--name-only', 'main', 'junro/landed')).toBe('hello.txt');
});
