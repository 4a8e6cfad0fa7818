import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { makeRepo } from '../integration/support/repo';
import { long, random } from './random';

const CARDS = long ? 50 : 12;

/** Some agents first write what the check rejects, so there is always broken work about that must never land. */
const script = (clumsy) => `
  write(card + '.txt', 'BAD');
  const doom = stage + '/' + card + '.signal';
  setInterval(() => fs.existsSync(doom) && (fs.rmSync(doom), process.kill(process.pid, 'SIGKILL')), 10).unref();
  await sleep(${50 + random(300)});
  if (!${clumsy} || attempt > 1) write(card + '.txt', 'good');
  say('Done.');`;

function kill(pid) {
  try {
    return process.kill(pid, 'SIGKILL');
  } catch {
    return false;
  }
}

test(`${CARDS} cards on autopilot all end, and only passing work lands, while runners and agents are killed`, async () => {
  const repo = makeRepo();
  const ids = [];
  for (let n = 0; n < CARDS; n++) {
    const after = n < 4 ? [] : [ids[random(n)], ids[random(n)]].slice(random(3));
    ids.push(await repo.add(`Card ${n}`, { after, does: script(random(4) === 0) }));
  }

  const kills = { runner: 0, agent: 0 };
  const killAtRandom = () => {
    const running = repo.board().cards.filter(({ status }) => status === 'running');
    const card = running[random(running.length || 1)];
    const run = card?.runs.at(-1);
    // While it starts a run or clears up a dead one, the holder is the command under test.
    if (!run?.holder.runner || run.step === 'preparing') return;
    if (kills.agent < kills.runner) {
      repo.signal(card.id);
      kills.agent++;
    } else kills.runner += Number(kill(run.holder.pid));
  };

  // Each night ends with every card done, needing attention or waiting for one that does. The person then retries.
  for (let night = 1; ; night++) {
    let over = false;
    const run = repo.run('--auto', '--parallel', '4', '--max-runs', '1000').finally(() => (over = true));
    while (!over && kills.runner + kills.agent < CARDS / 2) await sleep(200 + random(800)).then(killAtRandom);
    await run;
    const { done, attention, blocked } = await repo.junro('list');
    expect(done.length + attention.length + blocked.length).toBe(CARDS);
    if (done.length === CARDS) break;
    expect(night).toBeLessThan(CARDS);
    await repo.junro('reopen', ...attention.map(({ id }) => id));
  }

  expect(kills.runner).toBeGreaterThan(0);
  const pointedAt = repo.git('reflog', '--format=%H', 'junro/landed').split('\n');
  // A train lands several cards in one move.
  expect(pointedAt.length).toBeGreaterThan(1);
  for (const commit of pointedAt)
    expect(() => repo.git('grep', '--quiet', 'BAD', commit, '--', '*.txt')).toThrow();
  const landed = repo
    .git('log', '--format=%(trailers:key=Junro-Card,valueonly)', 'junro/landed')
    .split(/\n+/);
  expect(landed.toSorted()).toEqual(ids.toSorted());
  expect(repo.git('status', '--porcelain')).toBe('');
});
