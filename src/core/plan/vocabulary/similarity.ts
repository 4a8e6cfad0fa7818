const FILLER = new Set(
  'a an and the to of for in on with into from by at as is be it its your our new up'.split(' '),
);

const stem = (word: string): string =>
  word.length > 4 ? word.replace(/(?:ation|ing|ed|es|e|s)$/, '') : word.replace(/(?<=...)s$/, '');

/** Extracts English word stems, katakana words and pairs of kanji. Pairs are used because Japanese has no spaces. */
export function termsOf(text: string): Set<string> {
  const spaced = text
    .normalize('NFKC')
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase();
  const terms = new Set<string>();
  for (const [word] of spaced.matchAll(/[\u4e00-\u9fff]+|[ァ-ー]+|[^\P{L}\u3040-\u9fff]+|\d+/gu)) {
    if (/^[\u4e00-\u9fff]{3}/.test(word))
      for (let at = 0; at < word.length - 1; at++) terms.add(word.slice(at, at + 2));
    else if (!FILLER.has(word)) terms.add(stem(word.replace(/ー$/, '')));
  }
  return terms;
}

export function sharedTerms(a: Set<string>, b: Set<string>): number {
  let shared = 0;
  for (const term of a) if (b.has(term)) shared++;
  return shared;
}

/** Returns 0 for no terms in common, and up to 1 for the same terms. */
export const similarity = (a: Set<string>, b: Set<string>): number =>
  (2 * sharedTerms(a, b)) / (a.size + b.size || 1);
