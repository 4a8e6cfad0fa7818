import { join } from 'node:path';
import { expect, test } from 'vitest';
import { mockUser } from './machine';
import { done, verdict } from './mock-model';
import { projectWith } from './project';

test("Claude Code writes and reviews a card on an engine, with that machine's sign-in", async () => {
  const repo = await projectWith(
    [{ write: 'hello.txt', content: 'hello' }, { run: 'node check.js' }, done('Greeted.')],
    { reviewer: [{ read: 'hello.txt' }, verdict(true)] },
  );
  const far = mockUser(join(repo.stage, 'far'), repo.env.ANTHROPIC_BASE_URL);
  delete repo.env.ANTHROPIC_API_KEY;
  delete repo.env.ANTHROPIC_BASE_URL;
  const command = [
    'env',
    '-i',
    ...Object.entries(far).map((pair) => pair.join('=')),
    ...repo.commandFor(['work']),
  ];
  const config = JSON.parse(repo.read('.junro/config.json'));
  repo.commit('.junro/config.json', JSON.stringify({ ...config, engines: { box: { command } } }));
  const id = await repo.add('Greet');
  await repo.junro('run', '--agent', 'claude', '--auto', '--on', 'box');

  const run = await repo.lastRun(id);
  expect(run).toMatchObject({
    outcome: 'landed',
    summary: 'Greeted.',
    proof: { engine: 'box', reviewer: 'claude', conditions: [{ met: true, evidence: 'hello.txt:1' }] },
    usage: { tokens: 550 },
  });
  expect(run.usage.costUsd).toBeGreaterThan(0);
  expect(repo.board().autopilot.costUsd).toBeCloseTo(run.usage.costUsd);
  expect(repo.git('diff', '--name-only', 'main', 'junro/landed')).toBe('hello.txt');
  for (const request of [repo.requests[0], repo.reviews[0]])
    expect(request).toContain(join(far.HOME, '.junro/work'));
  expect((await repo.cli(['log', id])).stdout).toMatch(
    /Running on box[^]*Edit {2}hello\.txt\nRun {2}node check\.js/,
  );
});
