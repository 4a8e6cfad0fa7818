import { expect, test } from 'vitest';
import { play } from './model/sequence';
import { makeWorld } from './model/world';
import { firstSeed, long } from './random';

const replayed = process.env.FAULT_SEQUENCE?.split(',').map(Number);
const seeds = replayed ?? Array.from({ length: long ? 1000 : 10 }, (_, n) => firstSeed + n);
const played = [];
/** A train takes five or six runs, so only some sequences have one. */
const hasTrain = (seed) => seed % 5 === 0;

/** A long run tells of each sequence as it ends. */
function tell(seed, verdict, steps) {
  if (long || replayed) process.stdout.write(`Sequence ${seed}: ${verdict}\n  ${steps.join('\n  ')}\n`);
}

test.for(seeds)('only passing work lands and nothing is lost in sequence %i', async (seed, context) => {
  const world = await makeWorld(seed, context.onTestFinished);
  try {
    await play(world, hasTrain(seed));
  } catch (cause) {
    tell(seed, `FAILED. ${cause.message}`, world.steps);
    const lines = [cause.message, ...world.steps, `Replay it with FAULT_SEQUENCE=${seed}.`];
    throw new Error(lines.join('\n'), { cause });
  }
  tell(seed, 'held', world.steps);
  played.push(...world.steps);
});

if (!replayed)
  test('the sequences land work, send it back, form trains, and meet kills and failed writes', () => {
    for (const sign of [
      /done: landed/,
      /→ attention/,
      /a train of [2-9]/,
      /struck: kill/,
      /struck: (git|disk|limit)/,
    ])
      expect(played.join('\n')).toMatch(sign);
  });
