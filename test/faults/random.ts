/** `npm run test:faults:long` sets FAULTS=long. A failure is replayed with the same FAULT_SEED, as far as timing allows. */
export const long = process.env.FAULTS === 'long';

let state = Number(process.env.FAULT_SEED ?? 20261225);

/** A whole number below `limit`. */
export function random(limit) {
  state = (state * 48271) % 2147483647;
  return state % limit;
}
