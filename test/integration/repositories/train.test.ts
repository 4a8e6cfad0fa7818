import { expect } from 'vitest';
import { eventually } from '../support/repo';
import { gate, isAlive, scenario } from '../support/scenario';

// The check waits at a gate only where a commit holds two cards' files, and fails where it holds both halves.
const CHECK = `const files = require('fs').readdirSync('.');
if (files.filter((file) => /^sh\\d/.test(file)).length > 1) require('child_process').execSync(${JSON.stringify(gate('together'))});
process.exit(files.includes('left') && files.includes('right') ? 1 : 0);`;
const project = { posix: true, files: { 'check.js': CHECK }, config: { reviewer: 'test' } };

const places = (repo, ids) => ids.map((id) => repo.stored(id).ticket?.place);

/**
 * Every card passes its checks on the first base. Then one lands, a second is held while it checks on that one, and
 * `count` more queue behind it in order. They form a train as soon as the gate is released.
 */
async function queueUp(repo, count, extras = {}) {
  const ids = [];
  for (let index = 0; index < count + 2; index++) {
    const id = await repo.add(`Card ${index}`, {
      does: `if (attempt > 1) return say('I could not finish.'); write(card + '.txt'); ${extras[index - 2] ?? ''}; done('Wrote.')`,
    });
    repo.reviewer(id, `signal('reviewing-${id}'); await signalled('pass-${id}'); verdict()`);
    ids.push(id);
  }
  repo.hold('together');
  await repo.run('--detach', '--parallel', String(ids.length));
  for (const id of ids) await repo.signalled(`reviewing-${id}`);
  const [first, ...rest] = ids;
  repo.signal(`pass-${first}`);
  await repo.ended(first);
  for (const [index, id] of rest.entries()) {
    repo.signal(`pass-${id}`);
    await eventually(() => expect(places(repo, [id])).toEqual([index + 1]));
    await repo.reached('together');
  }
  return { first, held: rest[0], train: rest.slice(1) };
}

/** Ends the held card, so that the train is the next to wait at the gate. */
async function startTrain(repo, { held, train }) {
  await repo.junro('stop', held);
  await repo.reached('together', 2);
  await eventually(() => expect(train.map((id) => repo.stored(id).ticket.aboard)).not.toContain(false));
}

async function finish(repo, ids) {
  repo.release('together');
  for (const id of ids) await repo.ended(id);
}

scenario(
  'of a train of 8 with one bad card, 7 land, each with its own commit and proof',
  project,
  async (repo) => {
    const { held, train } = await queueUp(repo, 8, { 1: `write('left')`, 5: `write('right')` });
    expect((await repo.cli(['list'])).stdout).toContain(`number 3 to land, waiting for ${held}`);
    await finish(repo, train);

    expect(train.map(repo.landings)).toEqual([1, 1, 1, 1, 1, 0, 1, 1]);
    expect(repo.visits('together').length - 1).toBeLessThanOrEqual(7);
    expect(repo.sessions(train[5])[1].brief).toContain(`${train[1]} (Card 3)`);
    expect(repo.sessions(train[1])).toHaveLength(1);
    const { commit } = repo.stored(train[3]).proof;
    expect(repo.git('show', '--name-only', '--format=', commit)).toBe(`${train[3]}.txt`);
  },
);

scenario('a card that is stopped in a train does not land, and the others do', project, async (repo) => {
  const queue = await queueUp(repo, 3);
  await startTrain(repo, queue);
  await repo.junro('stop', queue.train[1]);
  await finish(repo, queue.train);
  expect(queue.train.map(repo.landings)).toEqual([1, 0, 1]);
  expect((await repo.junro('diff', queue.train[1])).changes).toHaveLength(1);
});

for (const [whose, index] of [
  ['first', 0],
  ['second', 1],
])
  scenario(
    `when the ${whose} runner of a train is killed, the others land and its work is kept`,
    project,
    async (repo) => {
      const queue = await queueUp(repo, 3);
      await startTrain(repo, queue);
      const killed = queue.train[index];
      const { pid } = repo.stored(killed).holder;
      process.kill(pid, 'SIGKILL');
      await eventually(async () => expect(await isAlive(pid)).toBe(false));
      await repo.junro('list');
      await finish(repo, queue.train);
      expect(queue.train.filter((id) => repo.landings(id) === 0)).toEqual([killed]);
      expect(await repo.show(killed)).toMatchObject({ group: 'attention', work: 'kept' });
    },
  );

scenario('an Undo in the middle of a train stands, and the train lands after it', project, async (repo) => {
  const queue = await queueUp(repo, 2);
  await startTrain(repo, queue);
  await repo.junro('revert', queue.first);
  await finish(repo, queue.train);
  expect(repo.landedFiles().filter((file) => file.startsWith('sh'))).toEqual(
    queue.train.map((id) => `${id}.txt`),
  );
});

scenario(
  'a check that passes on a retry in a train is noted for each of its cards',
  {
    ...project,
    config: { ...project.config, checks: { test: { run: 'node check.js && node once.js', retries: 1 } } },
    files: {
      ...project.files,
      'once.js': `const fs = require('fs'), flake = require('os').homedir() + '/flake.signal';
        if (fs.existsSync(flake)) { fs.rmSync(flake); process.exit(1); }`,
    },
  },
  async (repo) => {
    const queue = await queueUp(repo, 2);
    await startTrain(repo, queue);
    repo.signal('flake');
    await finish(repo, queue.train);
    const noted = { outcome: 'landed', checks: [{ name: 'test', passed: true, retries: 1 }] };
    expect(queue.train.map(repo.stored)).toMatchObject([noted, noted]);
  },
);
