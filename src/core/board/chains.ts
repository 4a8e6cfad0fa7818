/**
 * For each id, how many are in the longest chain that starts with it and follows `links`. An id that is no key of
 * `links` is in no chain.
 */
export function chainLengths(links: ReadonlyMap<string, readonly string[]>): Map<string, number> {
  const lengths = new Map<string, number>();
  // No recursion: chains can be 10,000 deep. An id stays on the stack while those that it links to are measured.
  const stack = [...links.keys()];
  const entered = new Set<string>();
  for (let id = stack.at(-1); id !== undefined; id = stack.at(-1)) {
    const next = links.get(id) ?? [];
    if (entered.has(id)) {
      if (!lengths.has(id))
        lengths.set(id, 1 + next.reduce((most, each) => Math.max(most, lengths.get(each) ?? 0), 0));
      stack.pop();
    } else {
      entered.add(id);
      for (const each of next) if (links.has(each) && !entered.has(each)) stack.push(each);
    }
  }
  return lengths;
}
