import { createHash } from 'node:crypto';
import { generator } from '../random';

/** Every choice of one sequence. The seed is hashed, so that neighbouring seeds give unlike sequences. */
export function diceFor(seed) {
  const below = generator(1 + createHash('sha256').update(String(seed)).digest().readUIntBE(0, 3));
  const pick = (items) => items[below(items.length)];
  return {
    below,
    pick,
    oneIn: (odds) => below(odds) === 0,
    /** One of `[weight, item]` pairs. */
    weighted: (pairs) => pick(pairs.flatMap(([weight, item]) => Array(weight).fill(item))),
  };
}
