import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { AgentEvent } from '../../core/run/events';
import { taskOf } from '../fixtures/run';
import { acp } from '../profiles/acp';
import { runAgent } from '../session';

/** An ACP agent whose `on` table the script may change. A handler's return value is its reply, and what it throws its error. */
const AGENT = `
const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
const update = (sessionUpdate, more) => send({ method: 'session/update', params: { sessionId: 's', update: { sessionUpdate, ...more } } });
const say = (text) => update('agent_message_chunk', { content: { type: 'text', text } });
const never = () => new Promise(() => setInterval(() => {}, 1000));
const options = ['allow_always', 'allow_once', 'reject_always', 'reject_once'].map((kind) => ({ kind, name: kind, optionId: kind }));
let onReply;
const ask = (toolCall) => new Promise((resolve) => {
  onReply = ({ result, error }) => resolve(result?.outcome.optionId ?? error.message);
  send({ id: 7, method: 'session/request_permission', params: { sessionId: 's', toolCall, options } });
});
const seen = {};
const on = {
  initialize: () => ({ protocolVersion: 1 }),
  'session/new': () => ({ sessionId: 's' }),
  'session/prompt': async () => ({ stopReason: 'end_turn', ...(await turn()) }),
};
require('node:readline').createInterface({ input: process.stdin }).on('line', async (line) => {
  const { id, method, params } = JSON.parse(line);
  if (!method) return onReply(JSON.parse(line));
  seen[method] = params;
  try {
    const result = await on[method](params);
    if (id !== undefined) send({ id, result });
  } catch (error) {
    send({ id, error });
  }
});
`;

async function talk(script: string, { stopAt = '', startMs = 20_000, ...changes } = {}) {
  const task = taskOf(changes);
  const file = join(task.folder, 'agent.cjs');
  writeFileSync(file, AGENT + script);
  const stop = new AbortController();
  const events: AgentEvent[] = [];
  const result = await runAgent(acp('mine', [process.execPath, file], startMs), task, {
    tag: randomUUID(),
    signal: stop.signal,
    onEvent(event) {
      events.push(event);
      if (event.type === stopAt) stop.abort();
    },
  });
  return { ...result, events };
}

test('a turn becomes events, whatever else the agent prints', async () => {
  const { events, ...result } = await talk(`function turn() {
    console.log('Starting…\\n[1]\\n{"jsonrpc":\\nnull');
    update('from_the_future', {});
    say('Let me '); say('look.');
    update('tool_call', { toolCallId: 'a', title: 'read', kind: 'read', status: 'pending' });
    update('tool_call_update', { toolCallId: 'a', status: 'in_progress', locations: [{ path: 'a.ts' }] });
    update('tool_call_update', { toolCallId: 'a', status: 'completed' });
    say('Done.');
    update('usage_update', { used: 1, size: 2, cost: { amount: 0.5, currency: 'USD' } });
    update('usage_update', { used: 1, size: 2, cost: { amount: 80, currency: 'JPY' } });
    return { usage: { totalTokens: 110 } };
  }`);
  expect(result).toMatchObject({ ending: 'answered', answer: 'Done.', looked: true, sessionId: 's' });
  expect(result.usage).toEqual({ costUsd: 0.5, tokens: 110 });
  expect(events.filter(({ type }) => type === 'say' || type === 'tool')).toEqual([
    { type: 'say', text: 'Let me look.' },
    { type: 'tool', action: 'read', target: 'a.ts' },
    { type: 'say', text: 'Done.' },
  ]);
});

test("the agent gets Junro's server, the model and a brief that is no slash command", async () => {
  const script = `
    on['session/new'] = () => ({ sessionId: 's', configOptions: [{ id: 'm', name: 'M', category: 'model', type: 'select', currentValue: 'small', options: [] }] });
    on['session/set_config_option'] = () => ({ configOptions: [] });
    const turn = () => say(JSON.stringify(seen));`;
  const mcp = { command: 'node', args: ['cli.js'], env: { A: 'b' } };
  expect(JSON.parse((await talk(script, { mcp, model: 'big', brief: '/clear' })).answer)).toMatchObject({
    'session/new': { mcpServers: [{ name: 'junro', args: ['cli.js'], env: [{ name: 'A', value: 'b' }] }] },
    'session/set_config_option': { configId: 'm', value: 'big' },
    'session/prompt': { prompt: [{ text: 'Carry out this brief.\n\n/clear' }] },
  });
});

test('each request is answered for once only, and a refused command is reported', async () => {
  const script = `async function turn() {
    const run = (command) => ask({ toolCallId: command, kind: 'execute', rawInput: { command } });
    update('tool_call', { toolCallId: 'e', title: 'Write', kind: 'edit', locations: [{ path: 'a.ts' }] });
    await ask({ toolCallId: 'g', kind: 'edit', locations: [{ path: '.git/config' }] });
    const huge = { toolCallId: 'h', kind: 'edit', title: 'x'.repeat(3e6) };
    say([await ask({ toolCallId: 'e' }), await run('npm test'), await run('npm test; touch a'), await ask(huge)].join());
    return { stopReason: 'cancelled' };
  }`;
  expect(await talk(script, { allowedCommands: ['npm test'] })).toMatchObject({
    ending: 'answered',
    answer: 'allow_once,allow_once,reject_once,Request too long',
    denied: ['npm test; touch a'],
    deniedEdits: ['.git/config'],
  });
});

test('Stop cancels the turn, and its cost still counts', async () => {
  const script = `const turn = () => new Promise((resolve) => {
    on['session/cancel'] = () => {
      update('usage_update', { used: 1, size: 2, cost: { amount: 2, currency: 'USD' } });
      resolve({ stopReason: 'cancelled' });
    };
    update('tool_call', { toolCallId: 'a', title: 'sleep', status: 'in_progress' });
  })`;
  const { events, ...result } = await talk(script, { stopAt: 'tool' });
  expect(result).toMatchObject({ ending: 'stopped', usage: { costUsd: 2 } });
  expect(events.map(({ type }) => type)).toEqual(['session', 'tool', 'usage']);
});

test('an agent that ignores the cancellation is ended all the same', async () => {
  const script = `on['session/cancel'] = never; 
    const turn = () => (say(String(process.pid)), update('tool_call', { toolCallId: 'a', title: 'a' }), never())`;
  const { ending, answer } = await talk(script, { stopAt: 'say' });
  expect(ending).toBe('stopped');
  expect(() => process.kill(Number(answer), 0)).toThrow('ESRCH');
});

test('an answer counts though the agent exits at once', async () => {
  const script = `on['session/prompt'] = () => (say('Done.'), setImmediate(process.exit), { stopReason: 'end_turn' })`;
  expect(await talk(script)).toMatchObject({ ending: 'answered', answer: 'Done.' });
});

const throwing = (method: string, error: object) =>
  `on['${method}'] = () => { throw ${JSON.stringify(error)} }`;

test.each([
  [throwing('session/new', { code: -32000, message: 'Authentication required' }), { kind: 'auth' }],
  [throwing('session/prompt', { code: -32000, message: 'Rate limit exceeded' }), { kind: 'rate_limit' }],
  [
    throwing('session/prompt', { code: -32603, message: 'Failed', data: { status: 429 } }),
    { kind: 'rate_limit' },
  ],
  [throwing('session/prompt', { code: -32004, message: 'Busy' }), { kind: 'overloaded' }],
  [
    throwing('session/prompt', {
      code: -32003,
      message: 'Used up',
      data: { resetsAt: '2030-01-01T09:00:00+09:00' },
    }),
    { kind: 'quota', resetsAt: Date.UTC(2030, 0) },
  ],
  [
    `const turn = () => (say('Half'), { stopReason: 'max_tokens' })`,
    { message: /max_tokens/, unfinished: true },
  ],
  [`const turn = () => ({ stopReason: 'cancelled' })`, { message: /cancelled/ }],
  [`const turn = () => (say('Half'), process.exit(0))`, { message: /exited before/ }],
  [`const turn = () => (console.error('Out of cheese'), process.exit(3))`, { message: /^Out of cheese$/ }],
  [`on.initialize = () => ({ protocolVersion: 9 })`, { message: /version 9/ }],
])('%s is a failure', async (script, { message = /./, ...expected }) => {
  expect(await talk(script)).toMatchObject({
    ending: 'failed',
    failure: { kind: 'other', ...expected, message: expect.stringMatching(message) },
  });
});

test('a model that cannot be chosen is not silently replaced', async () => {
  expect((await talk('', { model: 'big' })).failure?.message).toContain('no choice of model');
});

test('an agent that never answers `initialize` is given up', async () => {
  const { failure } = await talk('on.initialize = () => new Promise(() => {})', { startMs: 1 });
  expect(failure?.message).toContain('did not open an ACP session');
});
