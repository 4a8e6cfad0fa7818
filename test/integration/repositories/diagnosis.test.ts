import { describe, expect, test } from 'vitest';
import { repoWithClaude } from '../support/fake-claude';

const BUILD = {
  read: 'check.js',
  write: { 'fix.txt': 'fixed' },
  result: { outcome: 'done', summary: 'Fixed it.' },
};

describe.each([
  {
    language: 'English',
    title: 'Fix the wrong order total',
    body: '  It is off by one.\t\n\n* See “orders”  \n',
    cannotTell: "I can't confirm this from the information given.",
    lacking: 'There is no psql and no database URL here. I would have run `psql -c "select 1"`.',
    found: 'The total is summed in check.js:1.',
  },
  {
    language: 'Japanese',
    title: '注文の合計（税込）を直す',
    body: '\u3000合計が１円ずれる。\n\n・ｶﾅ と か\u3099  \n',
    cannotTell: '提示情報のみでは確認できません。',
    lacking: 'この環境には psql がないため実行できません。実行する予定だったコマンド: `psql -c "select 1"`',
    found: '合計は check.js:1 で計算しています。',
  },
])('in $language', ({ title, body, cannotTell, lacking, found }) => {
  test('an agent that never looked is rerun as research on the same text, and the build is still to do', async () => {
    const repo = repoWithClaude([{ say: cannotTell }, { read: 'check.js', say: found }]);
    const id = await repo.add(title, { body });
    await repo.junro('run');
    expect(await repo.show(id)).toMatchObject({
      nextAction: 'rerun-as-research',
      runs: [{ outcome: 'never_looked' }],
    });

    await repo.junro('retry', id, '--research');
    expect(await repo.show(id)).toMatchObject({ title, body, workflow: 'build', group: 'ready' });
    expect(await repo.lastRun(id)).toMatchObject({ workflow: 'research', outcome: 'reported' });
    for (const { brief } of repo.starts()) expect(brief).toContain(`${title}\n\n${body}\n\n`);
    expect(await repo.junro('lessons')).toMatchObject([
      { kind: 'never_looked', card: id, workflow: 'build' },
    ]);
    expect(repo.board().cards).toHaveLength(1);
  });

  test('autopilot reruns it by itself, then builds with the findings', async () => {
    const repo = repoWithClaude([{ say: cannotTell }, { read: 'check.js', say: found }, BUILD]);
    const id = await repo.add(title, { body });
    await repo.junro('run', '--auto');
    expect((await repo.show(id)).runs).toMatchObject([
      { workflow: 'build', outcome: 'never_looked' },
      { workflow: 'research', outcome: 'reported' },
      { workflow: 'build', outcome: 'landed' },
    ]);
    expect(repo.starts()[2].brief).toContain(found);
  });

  test('an agent with no means is not rerun, and what it lacks is named', async () => {
    const repo = repoWithClaude([{ say: lacking }]);
    const id = await repo.add(title, { body });
    await repo.junro('run', '--auto');
    expect(await repo.show(id)).toMatchObject({ nextAction: 'retry', runs: [{ outcome: 'no_means' }] });
    expect(await repo.junro('lessons')).toMatchObject([
      { kind: 'no_means', missing: expect.stringContaining('psql'), command: 'psql -c "select 1"' },
    ]);
  });
});

test('autopilot reruns a card as research only once', async () => {
  const cannotTell = { say: "I can't confirm this from the information given." };
  const repo = repoWithClaude([cannotTell, { read: 'check.js', say: 'See check.js:1.' }, cannotTell]);
  const id = await repo.add('Fix the total');
  await repo.junro('run', '--auto');
  expect((await repo.show(id)).group).toBe('attention');
  expect(repo.starts()).toHaveLength(3);
});

test('a refused command is a lesson even when the card lands, and the log stays bounded', async () => {
  const repo = repoWithClaude([{ ...BUILD, refused: 'npm run seed' }]);
  const id = await repo.add('Fix the total');
  const old = (card) =>
    `${JSON.stringify({ at: 0, kind: 'denied', card, title: '', agent: '', workflow: '' })}\n`;
  repo.write('.git/junro/lessons.old.jsonl', old('oldest'));
  repo.write('.git/junro/lessons.jsonl', `{torn\n${old('older').repeat(1000)}`);
  await repo.junro('run');
  expect((await repo.show(id)).group).toBe('done');
  const { stdout } = await repo.cli(['lessons']);
  expect(stdout.split('\n')[1]).toContain('not allowed to run: npm run seed');
  expect(stdout).toContain('older');
  expect(stdout).not.toContain('oldest');
});
