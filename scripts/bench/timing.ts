export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? NaN) + (sorted[Math.ceil(middle)] ?? NaN)) / 2;
}

export async function millisecondsOf(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/**
 * The median of each contender's own measurements. They take turns, so that a busy moment costs all alike.
 * Round 0 warms the caches and is not counted.
 */
export async function interleaved<Name extends string>(
  rounds: number,
  contenders: Record<Name, (round: number) => Promise<number>>,
): Promise<Record<Name, number>> {
  const samples = (Object.keys(contenders) as Name[]).map((name) => ({ name, values: [] as number[] }));
  for (let round = 0; round <= rounds; round++)
    for (const { name, values } of samples) values.push(await contenders[name](round));
  const medians = samples.map(({ name, values }) => [name, median(values.slice(1))]);
  return Object.fromEntries(medians) as Record<Name, number>;
}
