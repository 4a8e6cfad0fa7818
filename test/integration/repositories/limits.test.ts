import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';
import { expect } from 'vitest';
import { openProject } from '../../../src/app/project';
import { AGENT, DIST, eventually } from '../support/repo';
import { isAlive, scenario } from '../support/scenario';

const limited = (span) => `console.error('Usage limit reached. Try again in ${span}.'); process.exit(1)`;
const wakerOf = (repo) => repo.board().autopilot.waker?.pid;

/** Brings the reset two seconds near. Nothing dispatches for this change. */
async function nearReset(repo) {
  const { store } = await openProject(repo.root, DIST);
  return store.update(({ limits: [limit] }) => (limit.until = Date.now() + 2000));
}

scenario(
  'a limit holds the queue through a killed waker and a new start, and the card goes on from its work',
  { posix: true },
  async (repo) => {
    const first = await repo.add('First', {
      does: `if (attempt === 1) write('a.txt', 'BAD');
        else if (attempt === 2) { write('half.txt'); ${limited('2h')} }
        else write('a.txt', 'good')`,
    });
    const second = await repo.add('Second');
    const night = () =>
      repo.run('--auto', '--wait-for-limits', '--parallel', '1', '--max-runs', '2', '--detach');
    await night();
    await repo.ended(first);
    expect((await repo.junro('digest')).waiting).toMatchObject([
      { agent: 'test', reason: 'quota', cards: [first, second], stalled: false },
    ]);
    expect((await repo.cli(['digest'])).stdout).toMatch(
      /test has reached its usage limit. It goes on at .*, in 2 h/,
    );

    const killed = wakerOf(repo);
    process.kill(killed, 'SIGKILL');
    await eventually(async () => expect((await repo.cli(['digest'])).stdout).toContain('Nothing is running'));
    await night();
    const waker = wakerOf(repo);
    expect(waker).not.toBe(killed);
    const until = await nearReset(repo);
    await eventually(() => expect(repo.board().autopilot.on).toBe(false));

    expect([first, second].map(repo.landings)).toEqual([1, 1]);
    expect(repo.stored(first).attempt).toBe(2);
    expect(Math.min(...[first, second].map((id) => repo.stored(id).startedAt))).toBeGreaterThanOrEqual(until);
    expect(repo.sessions(first)[2]).toMatchObject({
      brief: expect.stringMatching(/was cut off[^]*bad word in a\.txt/),
      files: expect.arrayContaining(['half.txt']),
    });
    expect(repo.sessions(first)[1].brief).not.toContain('cut off');
    await eventually(async () => expect(await isAlive(waker)).toBe(false));
  },
);

scenario(
  'a fallback agent goes on without the model, and a card that names its agent waits',
  async (repo) => {
    repo.configure({ agents: { spare: { command: [process.execPath, AGENT, repo.stage] } } });
    const any = await repo.add('Any', { does: `if (attempt === 1) { ${limited('2h')} } write('a.txt')` });
    const own = await repo.add('Own', { agent: 'test', after: [any] });
    expect(await repo.refusal('run', '--agent', 'test', '--auto', '--fallback', 'nobody')).toContain(
      'nobody',
    );
    await repo.run('--auto', '--fallback', 'spare', '--model', 'big', '--detach');
    await eventually(() => expect(repo.card(any).status).toBe('done'));

    expect(repo.card(any).runs.map(({ agent, model }) => [agent, model])).toEqual([
      ['test', 'big'],
      ['spare', undefined],
    ]);
    expect((await repo.junro('digest')).waiting).toMatchObject([{ agent: 'test', cards: [own] }]);
    expect((await repo.run(own)).landed).toEqual([own]);
    expect((await repo.junro('digest')).waiting).toEqual([]);
  },
);

scenario(
  "after the reviewer's limit, only the review is repeated",
  { config: { reviewer: 'test' } },
  async (repo) => {
    const id = await repo.add('Card');
    repo.reviewer(id, `if (attempt === 1) { ${limited('1s')} } verdict()`);
    expect((await repo.run('--auto', '--wait-for-limits', '--max-runs', '1')).landed).toEqual([id]);
    expect([repo.sessions(id).length, repo.reviews(id).length]).toEqual([1, 2]);
  },
);

scenario('without the flag a limit stops the night, and Stop ends a wait', async (repo) => {
  const id = await repo.add('Card', { does: limited('2h') });
  expect(await repo.refusal('run', '--agent', 'test', '--auto')).toMatch(
    /The limit ends at [^]*--wait-for-limits/,
  );
  await repo.run('--auto', '--wait-for-limits', '--detach');
  const waker = wakerOf(repo);
  expect(await isAlive(waker)).toBe(true);
  await repo.junro('stop');
  await eventually(async () => expect(await isAlive(waker)).toBe(false));
  expect(repo.sessions(id)).toHaveLength(1);
});

scenario(
  'a killed runner is noticed with nobody watching, and its card lands',
  { posix: true },
  async (repo) => {
    const id = await repo.add('Card', {
      does: `if (attempt === 1) { write('a.txt'); signal('working'); await forever() } say('Done.')`,
    });
    await repo.run('--auto', '--wait-for-limits', '--detach');
    await repo.signalled('working');
    process.kill(repo.stored(id).holder.pid, 'SIGKILL');
    await eventually(() => expect(repo.card(id).status).toBe('done'));
    expect(repo.landedFiles()).toContain('a.txt');
  },
);

scenario('a mistake in the agents is refused before a card starts', async (repo) => {
  const id = await repo.add('Card');
  const run = ['run', id, '--agent', 'test', '--auto'];
  expect(await repo.refusal(...run, '--fallback', 'test，nobody')).toContain('"nobody"');
  expect((await repo.cli([...run, '--fallback', '、'])).stderr).toContain('Give a name.');
  repo.configure({ agents: { claud: { billing: 'subscription' } } });
  expect(await repo.refusal(...run)).toContain('"claud"');
  expect(repo.card(id).runs).toEqual([]);
});

const scripted = (script) => ({ command: [process.execPath, '-e', script] });
const limitedOnce = (wait) => `const fs = require('fs'), seen = process.env.HOME + '/seen';
  if (!fs.existsSync(seen)) { fs.writeFileSync(seen, ''); ${limited(wait)} }`;

scenario('the planner waits for a limit, or falls back', async (repo) => {
  const answer = `console.log('{"cards": [{"id": "a", "title": "Add the cart"}]}')`;
  repo.configure({
    agents: {
      brief: scripted(`${limitedOnce('1s')} ${answer}`),
      long: scripted(limited('2h')),
      spare: scripted(answer),
    },
  });
  const split = (...flags) =>
    repo.cli(['split', '-', '--refine', '--new', ...flags], { input: 'We want a cart.' });

  expect(await split('--agent', 'brief', '--wait-for-limits')).toMatchObject({
    stdout: expect.stringContaining('Add the cart'),
  });
  expect((await split('--agent', 'long', '--fallback', 'spare')).stderr).toContain('Asking spare');
  expect(repo.board().plans.map(({ planner }) => planner)).toEqual(['brief', 'spare']);
  expect(repo.board().limits.at(-1)).toMatchObject({ agent: 'long', cause: { kind: 'quota' } });
});

scenario('Replan waits for a limit, or falls back, and otherwise changes nothing', async (repo) => {
  const research = await repo.add('Is there a queue?', {
    workflow: 'research',
    does: `say('There is none.')`,
  });
  await repo.run();
  const queue = await repo.add('Use the queue', { after: [research] });
  const other = await repo.add('Watch the queue', { after: [research] });
  const proposes = (title) =>
    `console.log('${JSON.stringify({ changes: [{ id: queue, reason: 'There is none.', title }] })}')`;
  repo.configure({
    agents: {
      long: scripted(
        `${limitedOnce('2h')} fs.writeFileSync(seen, fs.readFileSync(0)); ${proposes('After the wait')}`,
      ),
      spare: scripted(proposes('From the spare')),
    },
  });
  const replan = (...flags) => repo.cli(['replan', research, ...flags]);

  expect(await repo.refusal('replan', research, '--agent', 'long')).toMatch(/limit/i);
  expect(repo.card(queue).proposal).toBeUndefined();
  expect((await replan('--agent', 'long', '--fallback', 'spare')).stdout).toContain('From the spare');
  expect(repo.board().journal.at(-1).who).toContain('spare');

  // The cards change while it waits.
  const [program, ...args] = repo.commandFor(['replan', research, '--agent', 'long', '--wait-for-limits']);
  const waiting = promisify(execFile)(program, args, { cwd: repo.root, env: repo.env });
  repo.onFinished(() => waiting.child.kill());
  expect(String(await once(waiting.child.stderr, 'data'))).toContain('long has reached its usage limit');
  await repo.junro('edit', queue, '--body', 'Written meanwhile');
  await repo.junro('done', other);
  await nearReset(repo);
  expect(await waiting).toMatchObject({
    stdout: expect.stringContaining('After the wait'),
    stderr: expect.stringContaining(`no change to them is proposed: ${other}`),
  });
  expect(repo.read('../seen')).toContain('Written meanwhile');
});
