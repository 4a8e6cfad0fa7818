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

/** Titles are looked up by this many opening letters. A shorter title may be an ordinary phrase. */
const OPENING = 10;
const lettersOf = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\d]/gu, '');

/** Returns a test for whether a text holds a title of several words, letter for letter. */
function titleFinder(titles: string[]): (text: string) => boolean {
  const phrases = titles
    .filter((title) => /[^a-z]/i.test(title))
    .map(lettersOf)
    .filter(({ length }) => length >= OPENING);
  const byOpening = groupBy(phrases, (phrase) => phrase.slice(0, OPENING));
  return (text) => {
    const letters = lettersOf(text);
    for (let at = 0; at + OPENING <= letters.length; at++) {
      const alike = byOpening.get(letters.slice(at, at + OPENING))?.slice(0, COMPARED);
      if (alike?.some((phrase) => letters.startsWith(phrase, at))) return true;
    }
    return false;
  };
}

/** Returns a test for whether a text names one of the tasks or their groups, by its id or in the words of its title. */
export function workFinder(tasks: Block[], titles: string[]): (text: string) => boolean {
  const named = [...new Set([...tasks, ...tasks.flatMap(ancestors)])].filter(
    ({ kind, depth, markers }) => markers.some(isNamed) && !(kind === 'heading' && depth === 1),
  );
  const ids = new Set(named.flatMap(({ text }) => idsIn(text).slice(0, 1)));
  const wanted = titles.map((title) => termsOf(title.replace(/[(（[].*/, '')));
  const byTerm = groupBy(
    wanted.flatMap((terms) => [...terms].map((term) => ({ term, terms }))),
    ({ term }) => term,
  );
  const holdsTitle = titleFinder(titles);

  const rewordsTitle = (line: string): boolean => {
    const said = termsOf(line);
    const isRepeated = ({ terms }: { terms: Set<string> }): boolean => {
      const shared = sharedTerms(terms, said);
      // The words of a short title also turn up by chance in a long sentence about the project.
      return (
        shared >= terms.size * 0.75 && (shared >= said.size * 0.5 || (shared > 2 && shared === terms.size))
      );
    };
    return [...said].some((term) => byTerm.get(term)?.slice(0, COMPARED).some(isRepeated));
  };
  return (text) =>
    idsIn(text).some((id) => ids.has(id)) || holdsTitle(text) || text.split(/\n|→|-+>/).some(rewordsTitle);
}
