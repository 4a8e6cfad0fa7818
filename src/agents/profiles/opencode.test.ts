import { expect, test } from 'vitest';
import { taskOf } from '../fixtures/run';
import { isCustom, resolveAgent, reviewsItself } from '../registry';
import { Transcript } from '../transcript';
import { opencodeEvents } from './opencode-events';

test.each([
  ['opencode', undefined, ['opencode', 'acp']],
  ['opencode', { command: ['npx', 'opencode-ai'], protocol: 'acp' }, ['npx', 'opencode-ai', 'acp']],
  [
    'x',
    { command: ['C:\\bin\\OpenCode.exe', 'acp', '--pure'], protocol: 'acp' },
    ['C:\\bin\\OpenCode.exe', 'acp', '--pure'],
  ],
])('%s with the setting %j is opencode, made to ask', async (name, setting, start) => {
  const settings = setting ? { [name]: setting } : {};
  const { argv, env } = await resolveAgent(name, settings).prepare(taskOf());
  expect(argv.slice(0, start.length)).toEqual(start);
  expect(JSON.parse(env.OPENCODE_CONFIG_CONTENT).agent.junro.permission.bash).toBe('ask');
  expect([isCustom(name, settings), reviewsItself(name, settings)]).toEqual([false, true]);
});

test('a custom agent named opencode stays a custom agent', async () => {
  const settings = { opencode: { command: ['opencode', 'run'] } };
  const invocation = await resolveAgent('opencode', settings).prepare(taskOf());
  expect(invocation).toMatchObject({ argv: ['opencode', 'run'], input: 'Do it.' });
  expect([isCustom('opencode', settings), reviewsItself('opencode', settings)]).toEqual([true, false]);
});

const logged = (error: string) =>
  `level=ERROR message="stream error" providerID=p small=false agent=junro error.error="AI_APICallError: ${error}"`;
const FAILURE = { type: 'failure', kind: 'other', message: 'Slow down' } as const;

test("a failure that opencode has retried is the service's, until the model answers again", () => {
  const events = opencodeEvents();
  expect(events.readLog(logged('Slow down'))).toEqual([{ type: 'retry', message: 'Slow down' }]);
  expect(events.correct(FAILURE)).toEqual([FAILURE]);
  events.readLog(logged('Slow down'));
  expect([...events.correct(FAILURE), ...events.stillRetrying()]).toMatchObject([
    { kind: 'overloaded' },
    { kind: 'overloaded' },
  ]);
  events.correct({ type: 'say', text: 'Back.' });
  expect([...events.correct(FAILURE), ...events.stillRetrying()]).toEqual([FAILURE]);
});

test('opencode is not left to sleep through a usage limit', () => {
  expect(opencodeEvents().readLog(logged('Usage limit reached'))).toMatchObject([
    { type: 'failure', kind: 'quota' },
  ]);
});

test("a time-out while opencode waits to retry is not the card's", () => {
  const [events, transcript] = [
    opencodeEvents(),
    new Transcript({ argv: [], showsTools: true, read: () => [] }),
  ];
  [...events.readLog(logged('Slow down')), ...events.stillRetrying()].forEach((event) =>
    transcript.add(event),
  );
  expect(transcript.sumUp({ kind: 'timed_out' }).failure?.kind).toBe('overloaded');
});
