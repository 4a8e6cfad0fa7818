import { ancestors, groupBy, type Block } from '../outline/block';
import { isNamed } from '../outline/marker';
import { sharedTerms, termsOf } from '../vocabulary/similarity';

const ID = /(\p{Script=Latin}+|[ァ-ー]+|[\u4e00-\u9fff]{2}|#)[ _#-]?(\d+(?:\.\d+)*)/gu;
const idsIn = (text: string): string[] =>
  [...text.normalize('NFKC').toLowerCase().matchAll(ID)].map(
    ([, word = '', id]) => `${word.replace(/s$/, '')} ${id}`,
  );

/** Only this many titles with the same term are compared with a line, which keeps the time linear. */
const COMPARED = 20;

/** Returns a test for whether a text names one of the tasks or their groups, by its id or in the words of its title. */
export function workFinder(tasks: Block[], titles: string[]): (text: string) => boolean {
  const named = [...new Set([...tasks, ...tasks.flatMap(ancestors)])].filter(
    ({ kind, depth, markers }) => markers.some(isNamed) && !(kind === 'heading' && depth === 1),
  );
  const ids = new Set(named.flatMap(({ text }) => idsIn(text).slice(0, 1)));
  const wanted = titles
    .map((title) => title.replace(/[(（[].*/, '').trim())
    .map((title) => ({ words: title.toLowerCase(), terms: termsOf(title) }));
  const byTerm = groupBy(
    wanted.flatMap((title) => [...title.terms].map((term) => ({ term, ...title }))),
    ({ term }) => term,
  );

  const repeatsTitle = (line: string): boolean => {
    const [said, written] = [termsOf(line), line.toLowerCase()];
    const isRepeated = ({ words, terms }: (typeof wanted)[number]): boolean => {
      const shared = sharedTerms(terms, said);
      if (shared < terms.size * 0.75) return false;
      // The words of a short title also turn up by chance in a long sentence, so they count only side by side.
      const isWhole = shared > 2 ? shared === terms.size : shared === 2 && written.includes(words);
      return isWhole || shared >= said.size * 0.5;
    };
    return [...said].some((term) => byTerm.get(term)?.slice(0, COMPARED).some(isRepeated));
  };
  return (text) => idsIn(text).some((id) => ids.has(id)) || text.split(/\n|→|-+>/).some(repeatsTitle);
}
