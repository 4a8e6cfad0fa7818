/** Applies to `mine` what was added and removed between `base` and `next`. */
export function mergeLists(base: string[], mine: string[], next: string[]): string[] {
  const [was, is] = [new Set(base), new Set(next)];
  const kept = mine.filter((item) => is.has(item) || !was.has(item));
  return [...new Set([...kept, ...next.filter((item) => !was.has(item))])];
}
