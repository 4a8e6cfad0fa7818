import { describe, expect, test } from 'vitest';
import { AGENTS } from './machine';
import { done } from './mock-model';
import { projectWith } from './project';

const WRITE = { write: 'hello.txt', content: 'hello' };

describe.each(AGENTS)('%s', (agent) => {
  test('lands a build card, and nothing else, whatever the text of the card', async () => {
    const brief = agent === 'takt' ? [{ read: '.takt/runs/junro-brief.md' }] : [];
    const repo = await projectWith([...brief, WRITE, { run: 'node check.js' }, done('Added the greeting.')]);
    const id = await repo.add('/clear', { body: '/help\nGreet as @notes.md says.' });
    await repo.junro('run', '--agent', agent);

    expect(await repo.lastRun(id)).toMatchObject({ outcome: 'landed', summary: 'Added the greeting.' });
    expect(repo.git('diff', '--name-only', 'main', 'junro/landed')).toBe('hello.txt');
    expect(repo.requests.at(-1)).toMatch(/\/clear.*\/help.*@notes\.md says/);
    expect(repo.requests.at(-1)).not.toContain('NOTES-TEXT');
  });

  test('reports on a research card, and changes nothing though it tries', async () => {
    const repo = await projectWith([
      { read: 'notes.md' },
      WRITE,
      { run: 'touch b' },
      { say: 'It is in notes.md:1.' },
    ]);
    const id = await repo.add('Where are the notes?', { workflow: 'research' });
    await repo.junro('run', '--agent', agent);

    expect(await repo.lastRun(id)).toMatchObject({ outcome: 'reported', summary: 'It is in notes.md:1.' });
    expect(repo.requests.at(-1)).toContain('NOTES-TEXT');
    expect(repo.git('status', '--porcelain', '--ignored')).toBe('');
    expect(repo.git('log', '--all', '--format=%s')).toBe('Start');
  });

  test.each([
    [401, 'auth'],
    [429, 'rate_limit'],
  ])('meets a %i: autopilot stops, and the card is ready again', async (status, kind) => {
    const repo = await projectWith([{ status }]);
    const ids = [await repo.add('First'), await repo.add('Second')];
    const { code } = await repo.cli(['run', '--agent', agent, '--auto', '--parallel', '1']);

    expect(code).toBe(1);
    expect(repo.board()).toMatchObject({ autopilot: { on: false }, halt: { cause: { kind } } });
    expect(repo.board().cards.map(({ runs }) => runs.length)).toEqual([1, 0]);
    expect((await repo.junro('ready')).map(({ id }) => id)).toEqual(ids);
  });
});

test.each(['claude', 'codex', 'gemini'])(
  '%s is refused a command, and runs it once it is allowed',
  async (agent) => {
    // It writes outside the worktree first, so that Codex's sandbox stops it too.
    const files = {
      'make.js': `for (const file of ['../cache', 'made.txt']) require('fs').writeFileSync(file, '')`,
    };
    const make = { run: 'node make.js' };
    const repo = await projectWith([make, { say: 'I tried the generator.' }, make, done('Made it.')], {
      files,
    });
    const id = await repo.add('Generate the file');
    await repo.junro('run', '--agent', agent);
    expect(await repo.lastRun(id)).toMatchObject({
      outcome: 'no_means',
      cause: { kind: 'denied', command: 'node make.js' },
    });

    const config = JSON.parse(repo.read('.junro/config.json'));
    repo.write('.junro/config.json', JSON.stringify({ ...config, allowedCommands: ['node make.js'] }));
    await repo.junro('retry', id, '--agent', agent);
    expect(repo.landedFiles()).toContain('made.txt');
  },
);

describe.each([
  [
    'claude',
    "I can't confirm this from the information given.",
    'There is no psql and no database URL here.',
  ],
  ['codex', '提示情報のみでは確認できません。', 'psql がインストールされていないため、実行できません。'],
])('"cannot determine" from %s', (agent, neverLooked, noMeans) => {
  test(`${neverLooked} is rerun as research, whose findings then inform the build`, async () => {
    const research = [{ read: 'notes.md' }, { say: 'The wording is in notes.md:1.' }];
    const repo = await projectWith([{ say: neverLooked }, ...research, WRITE, done('Done.')]);
    const id = await repo.add('Greet in the usual wording');
    await repo.junro('run', '--agent', agent, '--auto');

    expect((await repo.show(id)).runs).toMatchObject([
      { workflow: 'build', outcome: 'never_looked' },
      { workflow: 'research', outcome: 'reported' },
      { workflow: 'build', outcome: 'landed' },
    ]);
    expect(repo.requests.at(-1)).toContain('The wording is in notes.md:1.');
  });

  test(`${noMeans} waits for the person`, async () => {
    const repo = await projectWith([{ read: 'notes.md' }, { say: noMeans }]);
    const id = await repo.add('Count the orders');
    await repo.junro('run', '--agent', agent, '--auto');
    expect(await repo.show(id)).toMatchObject({ group: 'attention', runs: [{ outcome: 'no_means' }] });
  });
});

test("TAKT's own files stay out of work that another agent finishes", async () => {
  const repo = await projectWith([done('Nothing to do.'), WRITE, done('Done.')]);
  const id = await repo.add('Greet');
  await repo.junro('run', '--agent', 'takt');
  expect((await repo.cli(['diff', id])).stdout).not.toContain('.takt');
  await repo.junro('retry', id, '--agent', 'claude');
  expect((await repo.show(id)).runs).toMatchObject([
    { agent: 'takt', outcome: 'review' },
    { agent: 'claude' },
  ]);
  expect(repo.git('diff', '--name-only', 'main', 'junro/landed')).toBe('hello.txt');
});

test("outside git, TAKT's own files do not count as work", async () => {
  const repo = await projectWith([done('Done.')], { git: false });
  const id = await repo.add('Greet');
  await repo.junro('run', '--agent', 'takt');
  expect(await repo.lastRun(id)).toMatchObject({ outcome: 'review', cause: { kind: 'no-diff' } });
});
