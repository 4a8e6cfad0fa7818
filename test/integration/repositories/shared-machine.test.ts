import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect } from 'vitest';
import { eventually, makeRepo } from '../support/repo';
import { gate, isAlive, scenario } from '../support/scenario';

const portsOf = (repo, ids) => ids.map((id) => repo.stored(id).port);

/** Listens as another program would. The ports are the whole machine's, so another test may have this one for a while. */
async function occupy(repo, port) {
  const server = createServer();
  repo.onFinished(() => void server.close());
  await eventually(() => once(server.listen(port, '127.0.0.1'), 'listening'));
}

/** Listens on the first and the last of its ports, which must be those of its set-up, and waits at a gate. */
const SERVE = `const port = Number(process.env.JUNRO_PORT);
require('assert').equal(require('fs').readFileSync('.env', 'utf8'), 'PORT=' + port);
require('net').createServer().listen(port, '127.0.0.1', () => require('net').createServer().listen(port + 9, '127.0.0.1', () => {
  require('child_process').execSync(${JSON.stringify(gate('serving'))});
  process.exit(0);
}));`;
const serving = {
  config: { setup: 'node setup.js', checks: { e2e: 'node serve.js' } },
  files: {
    '.gitignore': '.env\n',
    'serve.js': SERVE,
    'setup.js': `require('fs').writeFileSync('.env', 'PORT=' + process.env.JUNRO_PORT)`,
  },
};
const SEES_ITS_PORT = `require('assert').equal(fs.readFileSync('.env', 'utf8'), 'PORT=' + process.env.JUNRO_PORT);
  write(card + '.txt');`;

scenario(
  'parallel cards have ports of their own, and so do their set-ups and Undo',
  serving,
  async (repo) => {
    const ids = [];
    for (const title of ['A', 'B', 'C'])
      ids.push(await repo.add(title, { does: `${SEES_ITS_PORT} done('Done.')` }));
    repo.hold('serving');
    const night = repo.run();
    await repo.reached('serving', 3);
    repo.release('serving');
    await night;
    expect(ids.map(repo.stored)).toMatchObject(ids.map(() => ({ outcome: 'landed', attempt: 1 })));
    expect(new Set(portsOf(repo, ids)).size).toBe(3);
    expect(repo.sessions(ids[0])[0].brief).toContain(`set it to ${repo.stored(ids[0]).port}`);
    await repo.junro('revert', ids[0]);
    expect(repo.landedFiles()).not.toContain(`${ids[0]}.txt`);
  },
);

scenario(
  "a card that is with the person keeps its ports from another project's runs",
  serving,
  async (repo) => {
    const other = makeRepo({ onFinished: repo.onFinished });
    other.env.JUNRO_HOME = join(repo.stage, '.junro');
    const id = await repo.add('Mine');
    await repo.junro('take-over', id, '--agent', 'test');
    const [port] = portsOf(repo, [id]);
    expect(repo.read(join(repo.worktree(id), '.env'))).toBe(`PORT=${port}`);
    const others = await other.add('Work');
    await other.run();
    expect(other.board().cards[0].runs[0].port).not.toBe(port);
    expect(other.sessions(others)[0].brief).not.toContain('JUNRO_PORT');
    await repo.junro('stop', id);

    // Another program now has one of the ports, so the card's kept worktree is set up anew for others.
    await occupy(repo, port + 4);
    repo.script(id, `${SEES_ITS_PORT} done('Done.')`);
    await repo.junro('retry', id, '--agent', 'test');
    expect(repo.stored(id)).toMatchObject({ outcome: 'landed', attempt: 1 });
    expect(repo.stored(id).port).not.toBe(port);
    expect(readdirSync(join(repo.stage, '.junro/ports'))).toEqual([]);
  },
);

scenario("an ended run's reservation is removed even while someone else holds its ports", async (repo) => {
  const reservations = () => readdirSync(join(repo.stage, '.junro/ports'));
  const id = await repo.add('Mine');
  await repo.junro('take-over', id, '--agent', 'test');
  expect(reservations()).toHaveLength(1);
  await repo.junro('stop', id);
  await occupy(repo, repo.stored(id).port + 10);
  await repo.junro('retry', id, '--agent', 'test');
  expect(reservations()).toEqual([]);
});

scenario(
  'an exclusive check is waited for visibly, the wait can be stopped, and a killed holder passes it on',
  { posix: true, config: { checks: { e2e: { run: gate('e2e'), exclusive: true } } } },
  async (repo) => {
    const ids = [await repo.add('A'), await repo.add('B'), await repo.add('C')];
    const waiting = () => ids.filter((id) => repo.stored(id).awaitedCheck && !repo.stored(id).outcome);
    repo.hold('e2e');
    await repo.run('--detach');
    await repo.reached('e2e');
    await eventually(() => expect(waiting()).toHaveLength(2));
    const [stopped, next] = waiting();
    const holder = ids.find((id) => !waiting().includes(id));
    expect((await repo.cli(['list'])).stdout).toContain('waiting for its turn to run e2e');
    await repo.junro('stop', stopped);
    expect(repo.visits('e2e')).toHaveLength(1);

    process.kill(repo.stored(holder).holder.pid, 'SIGKILL');
    await repo.reached('e2e', 2);
    expect(await isAlive(repo.visits('e2e')[0].pid)).toBe(false);
    expect(waiting()).toEqual([]);
    repo.release('e2e');
    await repo.ended(next);
    expect(repo.stored(next).outcome).toBe('landed');
  },
);

/** Fails the first time, and whenever the test is there without its code. */
const FLAKY = `const fs = require('fs'), tries = require('os').homedir() + '/tries';
fs.appendFileSync(tries, '.');
process.exit(fs.readFileSync(tries).length > 1 && fs.existsSync('code.js') ? 0 : 1);`;

scenario(
  'a pass on a retry lands and is noted, and tests that are tried alone get no retry',
  { config: { checks: { e2e: { run: 'node flaky.js', retries: 2 } } }, files: { 'flaky.js': FLAKY } },
  async (repo) => {
    const id = await repo.add('Work', { does: `write('code.js'); write('code.test.js'); done('Done.')` });
    expect((await repo.cli(['run', '--agent', 'test'])).stdout).toContain('e2e passed on retry 1');
    const { attempt, proof } = await repo.lastRun(id);
    expect([attempt, proof.checks]).toEqual([1, [{ name: 'e2e', passed: true, retries: 1 }]]);
    expect(repo.read(join(repo.stage, 'tries'))).toBe('...');
  },
);

scenario(
  "agents and checks are told not to share Gradle's daemon, and the person's options stay",
  {
    config: { checks: { test: 'node opts.js' } },
    files: {
      'opts.js': `process.exit(+!/^-Xmx1g -Dorg.gradle.daemon=false \\S+$/.test(process.env.GRADLE_OPTS))`,
    },
  },
  async (repo) => {
    const id = await repo.add('Work', { does: `write('opts', process.env.GRADLE_OPTS); done('Done.')` });
    await repo.cli(['run', '--agent', 'test'], { env: { GRADLE_OPTS: '-Xmx1g' } });
    expect(repo.stored(id).outcome).toBe('landed');
    expect(repo.landed('opts')).toContain('-Dorg.gradle.daemon=false');
  },
);
