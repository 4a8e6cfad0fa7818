import { join } from 'node:path';
import { expect } from 'vitest';
import { connect } from '../support/mcp-client';
import { scenario } from '../support/scenario';

const ASKS = `answer({ outcome: 'question', question: 'Yen or dollars?', options: ['Yen', 'Dollars'] })`;

scenario('partial work never lands as it is, and the next attempt is told what is left', async (repo) => {
  const id = await repo.add('Sort', {
    does: `write('take' + attempt + '.txt');
      if (attempt === 1) answer({ outcome: 'partial', summary: 'Sorted by name.', left: ['Sort by price'] });
      else done('Sorted by price.')`,
  });
  await repo.run();
  expect(repo.sessions(id)[1].brief).toMatch(/Sorted by name[^]*- Sort by price/);
  expect(repo.stored(id)).toMatchObject({ outcome: 'landed', summary: 'Sorted by name. Sorted by price.' });
});

scenario('the summary and the commit describe the whole work after a repair', async (repo) => {
  const repairs = (more) => `write(card + '.txt', attempt === 1 ? 'BAD' : 'good');
    answer({ outcome: 'done', summary: attempt === 1 ? 'Added sorting.' : 'Mended it.', assumptions: ['Take ' + attempt], ${more} })`;
  const [added, rewritten] = [
    await repo.add('A', { does: repairs('') }),
    await repo.add('B', { does: repairs('whole: attempt > 1') }),
  ];
  await repo.run();
  expect(await repo.lastRun(added)).toMatchObject({ assumptions: ['Take 1', 'Take 2'] });
  expect(repo.git('log', '-1', '--format=%b', repo.stored(added).commit)).toContain(
    'Added sorting. Mended it.',
  );
  expect(await repo.lastRun(rewritten)).toMatchObject({ summary: 'Mended it.', assumptions: ['Take 2'] });
});

scenario('a garbled result is asked for once more, then waits with its work', async (repo) => {
  const id = await repo.add('Sort', {
    does: "write('take' + attempt + '.txt'); say('Sorted.\\n```junro\\n{outcome: done}\\n```')",
    workflow: 'docs',
  });
  await repo.run();
  expect(repo.sessions(id)).toHaveLength(2);
  expect(repo.sessions(id)[1].brief).toMatch(/\{outcome: done\}[^]*not valid JSON/);
  expect(repo.stored(id)).toMatchObject({ outcome: 'review', cause: { kind: 'no-result' } });
  expect(repo.landings(id)).toBe(0);
  expect((await repo.junro('accept', id)).landed).toEqual([id]);
});

scenario('a built-in agent that gives no result is asked once more', { claude: true }, async (repo) => {
  const id = await repo.add('Sort', {
    does: `write('a.txt'); attempt === 1 ? result('I sorted it.') : done('Sorted.')`,
  });
  await repo.junro('run');
  expect(repo.sessions(id)[1].brief).toContain('> I sorted it.');
  expect(repo.stored(id).outcome).toBe('landed');
});

scenario(
  'a question parks one card, and its answer reaches the card and all that come after',
  async (repo) => {
    const asks = await repo.add('Price', {
      does: `write('take' + attempt + '.txt'); attempt === 1 ? ${ASKS} : done('Priced.')`,
    });
    const other = await repo.add('Other');
    const next = await repo.add('Next', { after: [asks] });
    const last = await repo.add('Last', { after: [next] });
    const night = await repo.run('--auto', '--parallel', '1', '--max-review', '1');
    expect(night).toMatchObject({
      landed: [other],
      needsYou: [{ id: asks, question: { text: 'Yen or dollars?' }, command: `junro answer ${asks} "…"` }],
    });
    expect(night.halt).toBeUndefined();
    expect((await repo.cli(['show', asks])).stdout).toMatch(/Yen or dollars\?[^]*1\. Yen\n\s*2\. Dollars/);
    expect((await repo.junro('brief', next)).brief).toContain(`${asks} (Price) is not done yet`);

    expect(await repo.refusal('answer', asks, ' ')).toContain('empty');
    expect(await repo.refusal('answer', other, 'Yen')).toContain('no open question');
    expect(await repo.junro('answer', asks, '円で', 'お願いします')).toMatchObject({ group: 'ready' });
    expect(await repo.refusal('answer', asks, 'Again')).toContain('no open question');

    await repo.run('--auto');
    for (const id of [asks, next, last])
      expect(repo.sessions(id).at(-1).brief).toMatch(/Yen or dollars\?[^]*円で お願いします/);
    expect(repo.landedFiles()).toContain('take1.txt');
  },
);

scenario('a note is given together with what it replies to, until the card is done', async (repo) => {
  const structured = await repo.add('A', { does: `attempt === 1 ? ${ASKS} : write('a.txt')` });
  const prose = await repo.add('B', { does: `attempt < 3 ? say('Shall it be blue?') : write('b.txt')` });
  await repo.run();
  await repo.junro('retry', structured, '--note', 'Yen');
  await repo.junro('retry', prose, '--note', 'Green');
  await repo.junro('retry', prose);
  expect(repo.sessions(structured)[1].brief).toMatch(/Yen or dollars\?[^]*> Yen/);
  for (const { brief } of repo.sessions(prose).slice(1))
    expect(brief).toMatch(/Shall it be blue\?[^]*> Green/);
  expect(repo.card(prose).replies).toBeUndefined();
});

scenario('a client can hand in part of the work, or a question', async (repo) => {
  const id = await repo.add('Price');
  const chat = await connect(repo);
  const { runId, folder } = await chat.call('claim_card');
  repo.write(join(folder, 'a.txt'), 'half');
  const submit = (json) => chat.call('submit_card', { runId, answer: `\`\`\`junro\n${json}\n\`\`\`` });
  expect(await submit('{"outcome": "partial", "left": ["The rest"]}')).toMatchObject({
    state: 'returned',
    problem: expect.stringContaining('The rest'),
  });
  expect(await submit('{"outcome": ')).toMatchObject({ state: 'returned' });
  expect(await submit('{"outcome": "question", "question": "Yen?"}')).toMatchObject({ state: 'question' });
  expect(await repo.show(id)).toMatchObject({ nextAction: 'answer', question: { text: 'Yen?' } });
});

scenario('--allow is refused with the reason when nothing was refused', async (repo) => {
  const id = await repo.add('Count', {
    does: `answer({ outcome: 'no_means', missing: 'psql', command: 'psql -l' })`,
  });
  await repo.run();
  expect(await repo.refusal('retry', id, '--allow')).toContain('refuses no command to the custom agent test');
  expect(repo.sessions(id)).toHaveLength(1);
});

for (const flags of [[], ['--auto']]) {
  scenario(
    `a card whose own agent is missing says so, and the others run ${flags}`,
    { config: { agents: { codex: { command: ['./no-such-codex'] } } } },
    async (repo) => {
      const [own, other] = [await repo.add('Own', { agent: 'codex' }), await repo.add('Other')];
      const reason = expect.stringContaining('codex is not installed');
      expect(await repo.run(...flags)).toMatchObject({ landed: [other], cannotStart: [{ id: own, reason }] });
      expect(await repo.show(own)).toMatchObject({ group: 'ready', obstacle: reason, runs: [] });
      expect(await repo.refusal('run', '--agent', 'test', ...flags)).toContain(`${own} cannot start`);

      await repo.junro('edit', own, '--agent', '');
      expect((await repo.run(...flags)).landed).toEqual([own]);
    },
  );
}

const fence = (tag, json) => `\`\`\`${tag}\n${json}\n\`\`\``;
const says = (text) => `write('a.txt'); say(${JSON.stringify(text)})`;
const QUESTION = '{"outcome": "question", "question": "Which?"}';

const HELD_BACK = {
  'a block with CRLF and an upper-case tag': [
    says(fence('JUNRO', QUESTION).replaceAll('\n', '\r\n')),
    'question',
  ],
  'a coloured block': [says(`\x1b[32m${fence('junro\x1b[0m', QUESTION)}`), 'question'],
  'a last block that opens in a line': [
    says(`${fence('junro', '{"outcome": "done"}')}\nNo: ${fence('junro', QUESTION)}`),
    'question',
  ],
  'a block that quotes another': [
    `write('a.txt'); answer({ outcome: 'question', question: ${JSON.stringify('Is ```junro {}``` right?')} })`,
    'question',
  ],
  'a question under another tag': [says(`Well.\n${fence('json', QUESTION)}`), 'review'],
  'a bare question that is cut short': [says(QUESTION.slice(0, -4)), 'review'],
  'prose after a garbled block': [
    `attempt > 1 ? say('Hello.') : (() => { ${says(fence('junro', '{'))} })()`,
    'review',
  ],
  'silence after partial': [`write('a.txt'); if (attempt === 1) answer({ outcome: 'partial' })`, 'review'],
};
for (const [what, [does, outcome]] of Object.entries(HELD_BACK)) {
  scenario(`${what} does not land`, async (repo) => {
    const id = await repo.add('Sort', { does });
    await repo.run();
    expect([repo.stored(id).outcome, repo.landings(id)]).toEqual([outcome, 0]);
  });
}

scenario('an agent that echoes its brief has given no result', async (repo) => {
  const id = await repo.add('Sort', { does: `write('a.txt'); say(brief); say('Sorted.')` });
  expect((await repo.run()).landed).toEqual([id]);
});

scenario('research with a garbled block is not done, and keeps its report', async (repo) => {
  const does = says(`I read check.js:1.\n${fence('junro', '{outcome: no_means}')}`);
  const id = await repo.add('Count', { workflow: 'research', does });
  expect((await repo.run()).attention).toEqual([id]);
  expect((await repo.cli(['report', id])).stdout).toContain('I read check.js:1.');
});

scenario('what is said beside a question, or left beside done, reaches the digest', async (repo) => {
  const id = await repo.add('Price', {
    does: `write('a.txt'); answer(attempt === 1
      ? { outcome: 'question', question: 'Yen?', assumptions: ['No tax'], followUps: [{ title: 'Rows are lost' }] }
      : { outcome: 'done', summary: 'Priced.', left: ['Rounding'] })`,
  });
  await repo.run();
  await repo.junro('answer', id, 'Yen');
  expect((await repo.run()).results).toMatchObject([
    {
      summary: 'Priced.',
      assumptions: ['No tax'],
      followUps: [{ title: 'Rows are lost' }],
      remarks: 'Rounding',
    },
  ]);
});
