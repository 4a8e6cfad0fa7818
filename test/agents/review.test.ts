import { describe, expect, test } from 'vitest';
import { AGENTS } from './machine';
import { done, verdict } from './mock-model';
import { blockOf } from './model-apis';
import { projectWith } from './project';

const write = (content) => ({ write: 'hello.txt', content });

describe.each(['claude', 'codex', 'gemini'])('%s', (agent) => {
  test('reviews its own card in a fresh session that cannot write, and sends half the work back', async () => {
    const repo = await projectWith(
      [write('hel'), done('AUTHORS-WORD'), { read: 'hello.txt' }, write('hello'), done('Greeted.')],
      {
        reviewer: [write('mine'), { read: 'hello.txt' }, verdict(false, 'It stops at hel'), verdict(true)],
      },
    );
    const id = await repo.add('Greet');
    await repo.junro('run', '--agent', agent, '--auto');

    const run = await repo.lastRun(id);
    expect(run).toMatchObject({
      outcome: 'landed',
      proof: { reviewer: agent, conditions: [{ text: 'Greet', met: true, evidence: 'hello.txt:1' }] },
      review: { agent, sessions: 2, usage: { tokens: 440 } },
      usage: { tokens: 990 },
    });
    expect(repo.requests.at(-1)).toContain('It stops at hel');
    expect(repo.reviews.join()).not.toContain('AUTHORS-WORD');
    // The model's own call holds the word once. Had the write gone through, the read would hold it too.
    expect(repo.reviews[2].match(/\bmine\b/g).length).toBe(repo.reviews[1].match(/\bmine\b/g).length);
    expect(repo.git('show', 'junro/landed:hello.txt')).toBe('hello');
    if (agent === 'claude') expect(repo.board().autopilot.costUsd).toBeCloseTo(run.usage.costUsd);
  });
});

test.each(AGENTS)('%s parks a card with a question', async (agent) => {
  const repo = await projectWith([
    { data: { outcome: 'question', question: 'どの言語？', options: ['英語'] } },
  ]);
  const id = await repo.add('Greet');
  await repo.junro('run', '--agent', agent);
  expect(await repo.show(id)).toMatchObject({ question: { text: 'どの言語？', options: ['英語'] } });
});

test('Codex is held to a schema in the strict form that its API demands', async () => {
  const repo = await projectWith([write('hello'), done('Greeted.')]);
  await repo.add('Greet');
  await repo.junro('run', '--agent', 'codex');
  const expectStrict = (schema) => {
    if (schema.items) expectStrict(schema.items);
    if (schema.type !== 'object') return;
    expect(schema).toMatchObject({ additionalProperties: false, required: Object.keys(schema.properties) });
    Object.values(schema.properties).forEach(expectStrict);
  };
  for (const request of [repo.requests[0], repo.reviews[0]]) {
    const { schema } = JSON.parse(request.slice(request.indexOf('{'))).text.format;
    expect(schema.properties).toHaveProperty('outcome');
    expectStrict(schema);
  }
});

test('a result that Claude Code gives as a block, and not through its tool, counts too', async () => {
  const repo = await projectWith([
    write('hello'),
    { say: blockOf({ outcome: 'done', summary: 'Greeted.' }) },
  ]);
  const id = await repo.add('Greet');
  await repo.junro('run');
  expect(await repo.lastRun(id)).toMatchObject({ outcome: 'landed', attempt: 1, summary: 'Greeted.' });
});

test('another agent and model can be named as the reviewer', async () => {
  const config = { reviewer: 'codex', reviewerModel: 'second-opinion' };
  const repo = await projectWith([write('hello'), done('Greeted.')], { config });
  const id = await repo.add('Greet');
  await repo.junro('run', '--agent', 'claude');
  expect((await repo.lastRun(id)).proof.reviewer).toBe('codex');
  expect(repo.reviews).toEqual([expect.stringMatching(/^\/v1\/responses .*"model":"second-opinion"/)]);
});
