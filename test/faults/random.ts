/** `npm run test:faults:long` sets FAULTS=long. A failure is replayed with the same FAULT_SEED, as far as timing allows. */
export const long = process.env.FAULTS === 'long';
export const firstSeed = Number(process.env.FAULT_SEED ?? 20261225);

/** Makes a function that gives a whole number below `limit`. */
export function generator(seed) {
  let state = seed;
  return (limit) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
}

export const random = generator(firstSeed);
