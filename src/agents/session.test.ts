import { describe, expect, test } from 'vitest';
import { runScript, taskOf } from './fixtures/run';
import { resolveAgent } from './registry';
import { runAgent } from './session';

const BLOCK = '```junro\n{"status":"done"}\n```';

describe('a custom agent', () => {
  test('gets the brief on stdin and the variables of its run, and answers on stdout', async () => {
    const brief = `引用 "quotes" $(x) %PATH% @file\n${'あ'.repeat(20_000)}`;
    const script = `console.error('noise'); console.log(process.env.JUNRO_CARD); console.log(fs.readFileSync(0, 'utf8'))`;
    const run = await runScript(script, { brief, env: { JUNRO_CARD: 'dz1' } });
    expect(run).toMatchObject({ ending: 'answered', answer: `dz1\n${brief}`, looked: undefined });
    expect(run.events[0]).toEqual({ type: 'say', text: 'dz1' });
  });

  test.each([
    ['TypeError at line 401', 'other'],
    ['Error: 401 Unauthorized', 'auth'],
    ['HTTP 429 Too Many Requests', 'rate_limit'],
  ])('that exits 1 with "%s" has failed: %s', async (message, kind) => {
    const run = await runScript(`console.error(${JSON.stringify(message)}); process.exit(1)`);
    expect(run).toMatchObject({ ending: 'failed', failure: { kind, message } });
  });

  test('that talks about a 401 and exits 0 has answered', async () => {
    expect((await runScript(`console.log('It now returns 401 Unauthorized.')`)).ending).toBe('answered');
  });

  test.each(['log', 'error'])(
    'that ends with a limit and exits 0 has not answered: console.%s',
    async (print) => {
      const run = await runScript(
        `console.${print}("You've hit your session limit · resets 11pm (Asia/Tokyo)")`,
      );
      expect(run).toMatchObject({ ending: 'failed', failure: { kind: 'quota' } });
    },
  );

  test('that closes its stdout has answered', async () => {
    const run = await runScript(`fs.writeSync(1, 'Done.'); fs.closeSync(1); hang()`);
    expect(run).toMatchObject({ ending: 'answered', answer: 'Done.' });
  });

  test('that ends with a junro block has answered, even with no line break after it', async () => {
    const run = await runScript(`process.stdout.write(${JSON.stringify(BLOCK)}); hang()`);
    expect(run).toMatchObject({ ending: 'answered', answer: BLOCK });
  });

  test('that goes on after a junro block is still at work', async () => {
    const run = await runScript(`console.log(${JSON.stringify(`${BLOCK}\nThinking`)}); hang()`, {
      timeLimitMs: 4000,
    });
    expect(run).toMatchObject({ ending: 'timed_out', answer: `${BLOCK}\nThinking` });
  });

  test('that has printed and stays quiet for its quietSeconds has answered', async () => {
    const run = await runScript(`process.stdout.write('Done.'); hang()`, { quietSeconds: 0.2 });
    expect(run).toMatchObject({ ending: 'answered', answer: 'Done.' });
  });

  test('that has printed nothing is never taken to have answered', async () => {
    const run = await runScript(`console.error('starting'); hang()`, {
      quietSeconds: 0.1,
      timeLimitMs: 1000,
    });
    expect(run.ending).toBe('timed_out');
  });

  test('that is stopped keeps what it printed', async () => {
    const run = await runScript(`console.log('Half'); hang()`, { stopOnFirstEvent: true });
    expect(run).toMatchObject({ ending: 'stopped', answer: 'Half', failure: undefined });
  });

  test('that floods its output leaves the end of its answer and a log of bounded size', async () => {
    const flood = `for (let i = 0; i < 300; i++) process.stdout.write(('x'.repeat(i % 2 ? 99 : 99_999) + '\\n').repeat(i % 2 ? 1000 : 1))`;
    const run = await runScript(`${flood}; console.log('The end.')`);
    expect(run.answer.length).toBeLessThanOrEqual(256 * 1024);
    expect(run.answer).toMatch(/x\nThe end\.$/);
    expect(JSON.stringify(run.events).length).toBeLessThan(4_100_000);
  });

  test('that cannot be started has failed, and says why', async () => {
    const agent = resolveAgent('mine', { mine: { command: ['./no-such-agent'] } });
    const how = { tag: 'none', signal: new AbortController().signal, onEvent() {}, onStart() {} };
    expect((await runAgent(agent, taskOf(), how)).failure?.message).toContain('ENOENT');
  });
});

describe('an agent with an event stream', () => {
  const answer = `{ type: 'result', is_error: false, result: 'Done.' }`;
  const retry = (status: number) => `{ type: 'system', subtype: 'api_retry', error_status: ${status} }`;

  test('that answers and never exits is ended, and has answered', async () => {
    const run = await runScript(`emit(${answer}); hang()`, { as: 'claude' });
    expect(run).toMatchObject({ ending: 'answered', answer: 'Done.', looked: false });
  });

  test.each([
    ['claude', answer],
    [
      'codex',
      `{ type: 'item.completed', item: { id: 'a', type: 'agent_message', text: 'Done.' } }, { type: 'turn.completed' }`,
    ],
    [
      'gemini',
      `{ type: 'message', role: 'assistant', content: 'Done.' }, { type: 'result', status: 'success' }`,
    ],
  ])('is not failed by unknown events or garbled lines: %s', async (as, ending) => {
    const noise = `console.log('{"type":"resu\\n\\0\\n'); emit(null, 7, [], { type: 'new' }, { type: 'assistant' }, { type: 'item.completed', item: {} })`;
    const run = await runScript(`${noise}; emit(${ending})`, { as });
    expect(run).toMatchObject({ ending: 'answered', answer: 'Done.' });
  });

  test('that keeps retrying a 401 is ended early', async () => {
    const run = await runScript(`emit(${retry(401)}, ${retry(401)}); hang()`, { as: 'claude' });
    expect(run).toMatchObject({ ending: 'failed', failure: { kind: 'auth' } });
  });

  test('that gets past one 401 and some 429s has answered', async () => {
    const run = await runScript(`emit(${[401, 429, 429, 429].map(retry)}, ${answer})`, { as: 'claude' });
    expect(run.ending).toBe('answered');
  });

  test('that is still waiting out a 429 at its time limit is rate-limited', async () => {
    const run = await runScript(`emit(${retry(429)}); hang()`, { as: 'claude', timeLimitMs: 3000 });
    expect(run.failure?.kind).toBe('rate_limit');
  });

  test('that is stopped before its result still has a cost', async () => {
    const said = `{ type: 'assistant', message: { model: 'claude-opus-5', usage: { input_tokens: 200000 }, content: [] } }`;
    const run = await runScript(`emit(${said}); hang()`, { as: 'claude', stopOnFirstEvent: true });
    expect(run).toMatchObject({ ending: 'stopped', usage: { costUsd: expect.closeTo(1) } });
  });

  test('that crashes is judged by its stderr, not by what the model said', async () => {
    const said = `{ type: 'assistant', message: { content: [{ type: 'text', text: 'It gives 401 Unauthorized' }] } }`;
    const run = await runScript(`emit(${said}); console.error('out of memory'); process.exitCode = 1`, {
      as: 'claude',
    });
    expect(run.failure).toEqual({ kind: 'other', message: 'out of memory' });
  });
});
