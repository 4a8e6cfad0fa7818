import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect } from 'vitest';
import { DIST, eventually } from '../support/repo';
import { gate, isAlive, scenario } from '../support/scenario';

const WAITS = `write(card + '.txt'); signal(card); await signalled('go')`;

async function addMany(repo, count, options = {}) {
  const ids = [];
  while (ids.length < count) ids.push(await repo.add(`Card ${ids.length + 1}`, options));
  return ids;
}

const started = (repo) =>
  repo.board().journal.flatMap(({ what, cards }) => (what === 'started' ? cards : []));

const startCli = (repo, ...args) =>
  spawn(process.execPath, [join(DIST, 'cli.js'), 'run', '--agent', 'test', ...args], {
    cwd: repo.root,
    env: repo.env,
    stdio: ['ignore', 'ignore', 'pipe'],
  });

scenario('cards start in rank order until the budget of runs is spent', async (repo) => {
  const [a, b, c] = await addMany(repo, 3);
  await repo.junro('rank', c);
  const digest = await repo.run('--auto', '--parallel', '1', '--max-runs', '2');

  expect(started(repo)).toEqual([c, a]);
  expect(digest).toMatchObject({ runs: 2, halt: { reason: 'runs' } });
  expect(repo.card(b)).toMatchObject({ status: 'open', runs: [] });
});

scenario('a freed slot is filled at once, and no more than the slots run', async (repo) => {
  const slow = await repo.add('Slow', { does: WAITS });
  const [second, third] = await addMany(repo, 2);
  await repo.run('--auto', '--parallel', '2', '--detach');
  await repo.ended(third);

  expect(repo.stored(third).startedAt).toBeGreaterThanOrEqual(repo.stored(second).endedAt);
  expect(repo.card(slow).status).toBe('running');
});

scenario(
  'the budget in dollars stops new cards, and the digest gives the cost',
  { claude: true },
  async (repo) => {
    const idle = await repo.add('Needs a look', { does: `done('Nothing to do.', { total_cost_usd: 0.25 })` });
    const does = `write(card + '.txt'); done('Did it.', { total_cost_usd: 0.5 })`;
    const [paid, unpaid] = await addMany(repo, 2, { does });
    repo.reviewer(paid, `verdict({}, [], { total_cost_usd: 0.25 })`);
    const digest = await repo.junro('run', '--auto', '--parallel', '1', '--max-usd', '1');
    expect(digest).toMatchObject({
      landed: [paid],
      attention: [idle],
      unapplied: [paid],
      costUsd: 1,
      halt: { reason: 'cost' },
    });
    expect(repo.sessions(unpaid)).toEqual([]);

    const { stdout } = await repo.cli(['digest']);
    expect(stdout).toContain('Landed: 1. Reported: 0. Needing you: 1. Runs: 2, costing $1.00.');
    expect(stdout).toMatch(
      /Needs a look\s+.*changed nothing[^]*Card 1[^]*Reviewed by claude.*\$0\.25[^]*junro apply/,
    );
  },
);

scenario('the budget in dollars also stops a card between its attempts', { claude: true }, async (repo) => {
  const id = await repo.add('Dear', {
    does: `write('a.txt', 'BAD' + attempt); done('Tried.', { total_cost_usd: 0.6 })`,
  });
  expect((await repo.junro('run', '--auto', '--max-usd', '1')).halt.reason).toBe('cost');
  expect(repo.sessions(id)).toHaveLength(2);
  expect(repo.card(id).status).toBe('open');
  expect(repo.read(join(repo.worktree(id), 'a.txt'))).toBe('BAD2');
});

scenario(
  'a session counts once against the budget, even if its runner dies',
  { claude: true, posix: true },
  async (repo) => {
    const reply = { model: 'claude-opus-5', usage: { input_tokens: 100_000 }, content: [] };
    const spends = `console.log('${JSON.stringify({ type: 'assistant', message: reply })}')`;
    const first = await repo.add('Ends', {
      does: `${spends}; write('a.txt'); done('Did it.', { total_cost_usd: 0.25 })`,
    });
    const id = await repo.add('Dies', { after: [first], does: `${spends}; await forever()` });
    await repo.junro('run', '--auto', '--max-usd', '5', '--detach');
    await eventually(() => expect(repo.stored(id).usage.costUsd).toBeCloseTo(0.5));
    process.kill(repo.stored(id).holder.pid, 'SIGKILL');

    await eventually(async () => expect((await repo.lastRun(id)).outcome).toBe('interrupted'));
    expect(repo.stored(first).usage.costUsd).toBeLessThan(0.5);
    expect(repo.board().autopilot.costUsd).toBeCloseTo(repo.stored(first).usage.costUsd + 0.5);
  },
);

scenario('autopilot stops when enough cards await review', { config: { checks: {} } }, async (repo) => {
  const ids = await addMany(repo, 3);
  const digest = await repo.run('--auto', '--parallel', '1', '--max-review', '2');
  expect(digest).toMatchObject({ attention: ids.slice(0, 2), halt: { reason: 'review' } });
});

scenario('autopilot goes on after the command that started it is killed', async (repo) => {
  const first = await repo.add('First', { does: WAITS });
  const second = await repo.add('Second', { after: [first] });
  const cli = startCli(repo, '--auto');
  await repo.signalled(first);
  cli.kill('SIGKILL');
  await once(cli, 'exit');
  repo.signal('go');

  await eventually(() => expect(repo.board().autopilot.on).toBe(false));
  expect([first, second].map(repo.landings)).toEqual([1, 1]);
});

const TROUBLES = {
  auth: ['Invalid API key · Please run /login', 'Sign in'],
  billing: ['Credit balance is too low', 'Add credit'],
  rate_limit: ['API Error: 429 rate_limit_error', 'rate limit'],
};

for (const [kind, [message, advice]] of Object.entries(TROUBLES)) {
  scenario(
    `${kind} trouble stops dispatch once, and the cards go back to Ready`,
    { claude: true },
    async (repo) => {
      const ids = await addMany(repo, 3, {
        does: `result('${message}', { is_error: true }); process.exitCode = 1`,
      });
      const words = await repo.refusal('run', '--auto', '--parallel', '2');

      expect(words.match(/No more cards are being started.*/g)).toEqual([expect.stringContaining(advice)]);
      expect(started(repo)).toEqual(ids.slice(0, 2));
      expect((await repo.junro('ready')).map(({ id }) => id)).toEqual(ids);
      expect(repo.board()).toMatchObject({ autopilot: { on: false }, halt: { cause: { kind } } });
      expect(repo.board().journal.filter(({ what }) => what === 'autopilot-off')).toHaveLength(1);
    },
  );
}

scenario('a fault that ends three runs in a row does not burn through the board', async (repo) => {
  const ids = await addMany(repo, 4, {
    does: `console.error('getaddrinfo ENOTFOUND'); process.exitCode = 1`,
  });
  expect(await repo.refusal('run', '--agent', 'test', '--auto', '--parallel', '1')).toMatch(
    /No more cards.*ENOTFOUND/,
  );
  expect(started(repo)).toEqual(ids.slice(0, 3));
});

scenario('a paused card and a card that an agent added both wait for the person', async (repo) => {
  const junro = `(...args) => require('child_process').spawnSync(process.execPath, [${JSON.stringify(join(DIST, 'cli.js'))}, ...args])`;
  const first = await repo.add('First');
  const paused = await repo.add('Paused', { after: [first] });
  repo.script(
    first,
    `const junro = ${junro}; junro('add', 'Add more'); write('resume.txt', String(junro('resume', '${paused}').status))`,
  );
  await repo.junro('pause', paused);
  await repo.run('--auto');

  const list = await repo.junro('list');
  expect(list).toMatchObject({ paused: [{ id: paused }], ready: [{ title: 'Add more', unapproved: true }] });
  expect([started(repo), repo.landed('resume.txt')]).toEqual([[first], '1']);

  await repo.junro('approve', list.ready[0].id);
  expect((await repo.run('--auto')).landed).toEqual([list.ready[0].id]);
});

scenario('named cards queue for a slot, which a claim does not take', async (repo) => {
  const [a, b, claimed] = await addMany(repo, 3);
  await repo.junro('claim', claimed, '--as', 'chat');
  expect((await repo.run(a, b, '--parallel', '1')).landed).toEqual([a, b]);
});

scenario('a card can be retried while autopilot is on', async (repo) => {
  const id = await repo.add('Shy', { does: `if (attempt > 1) write('a.txt')` });
  await repo.add('Slow', { does: WAITS });
  await repo.run('--auto', '--detach');
  await repo.ended(id);
  expect((await repo.junro('retry', id)).landed).toEqual([id]);
});

scenario(
  'Stop ends one tree and keeps its work; Stop All ends the rest and autopilot',
  { posix: true },
  async (repo) => {
    const stubborn = await repo.add('Stubborn', {
      does: `process.on('SIGTERM', () => {}); leaveChild(); ${WAITS}`,
    });
    const [next, never] = await addMany(repo, 2, { does: WAITS });
    await repo.run('--auto', '--parallel', '1', '--detach');
    await repo.signalled(stubborn);
    await repo.junro('stop', stubborn);

    expect(repo.stored(stubborn)).toMatchObject({ outcome: 'interrupted', cause: { kind: 'stopped' } });
    expect([await isAlive(repo.sessions(stubborn)[0].pid), await isAlive(repo.childPid())]).toEqual([
      false,
      false,
    ]);

    await repo.signalled(next);
    expect((await repo.junro('stop')).stopped).toEqual([next]);
    expect(await isAlive(repo.sessions(next)[0].pid)).toBe(false);
    expect(await repo.junro('list')).toMatchObject({ running: [], ready: [{ id: never }] });
    for (const id of [stubborn, next]) expect(repo.has(join(repo.worktree(id), `${id}.txt`))).toBe(true);
  },
);

scenario(
  'Stop reaches a commit hook, and calls off the cards queued behind it',
  { posix: true },
  async (repo) => {
    const [first, queued] = await addMany(repo, 2);
    repo.hook('pre-commit', gate('hook'));
    repo.hold('hook');
    const running = repo.run(first, queued, '--parallel', '1');
    await repo.reached('hook');
    await repo.junro('stop');
    await running;

    expect(repo.stored(first)).toMatchObject({ outcome: 'interrupted', cause: { kind: 'stopped' } });
    expect(await isAlive(repo.visits('hook')[0].pid)).toBe(false);
    expect(started(repo)).toEqual([first]);
  },
);

scenario("Ctrl+C stops the command's own runs, and nobody else's", { posix: true }, async (repo) => {
  const [own, other] = await addMany(repo, 2, { does: WAITS });
  const cli = startCli(repo, own);
  await once(cli.stderr, 'data');
  await repo.run(other, '--detach');
  cli.kill('SIGINT');
  await once(cli, 'exit');

  expect(repo.stored(own).cause).toEqual({ kind: 'stopped' });
  expect(repo.card(other).status).toBe('running');
});
