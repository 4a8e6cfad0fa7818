import { ask, type Ask, type AskRule } from './ask';
import * as words from './english-words';

const CONJUNCTION = /,\s*(?:and\s)?|\s(?:and|&|\+|\/)\s/i;
/** To improve the speed of the tests is to work on the tests. */
const QUALITY_OF =
  /^(?:the )?(?:(?:reli|st|read|maintain)ability|speed|flakiness|quality|structure|wording|clarity|translation|rest|intro|section) of /i;
const KINDS: [AskRule, RegExp][] = [
  ['documents', words.DOCUMENT],
  ['tests', words.TESTS],
  ['investigate', words.INQUIRY],
  ['change', words.WORK_NOUN],
  ['documents', words.DOCUMENT_WITHIN],
  ['tests', words.TESTS_WITHIN],
];

/** A noun phrase up to its first preposition. Its last word says what it names: a "test runner" is no test. */
export function headOf(phrase: string): string {
  const [head = ''] = phrase.split(words.PREPOSITION, 1);
  return head.replace(/(?::| [-–—] ).*/, '').trim();
}

/** The work that a noun phrase names, unless that is a change or anything else. */
export function readHead(phrase: string): Ask | undefined {
  const parts = headOf(phrase.replace(QUALITY_OF, '')).split(CONJUNCTION);
  const kinds = parts.map((part) => {
    const rule = KINDS.find(([, pattern]) => pattern.test(part))?.[0];
    return rule && ask(rule, part);
  });
  if (kinds.some((kind) => kind?.rule === 'change')) return undefined;
  // In "unit and integration tests" the first part only qualifies the last; in "a login form and tests" it does not.
  const qualifies = parts.slice(0, -1).every((part) => !part.replace(/^(?:the|an?) /i, '').includes(' '));
  return kinds[0] ?? (qualifies ? kinds.at(-1) : undefined);
}

/** The document that something is to be put in, or is wrong in: "… to the README". */
export function documentIn(phrase: string): Ask | undefined {
  const comments = words.COMMENTING_CODE.exec(phrase)?.[0];
  if (comments) return ask('documents', comments);
  const places = phrase.matchAll(
    /\b(?:in|into|(?<!links? |redirect )to|(?:from|on|(?:top|end|bottom) of)(?= (?:the )?(?:readme|docs|wiki)))\s/gi,
  );
  for (const { 0: preposition, index } of places) {
    const place = headOf(phrase.slice(index + preposition.length));
    const isPurpose = words.CHANGE_VERB.test(place) && !words.ALSO_A_NOUN.test(place);
    if (!isPurpose && words.DOCUMENT.test(place)) return ask('documents', place);
  }
  return undefined;
}

/** Tests that are to be changed, though they are not the head: "mock the clock in the unit tests", "make the tests pass". */
export function testsIn(phrase: string): Ask | undefined {
  const [, place, object] =
    /\b(?:in|to(?! run| skip| filter| list| select)|with(?= an? )|by (?:adding|writing)) ((?:[\w-]+ ){0,3}(?:tests|regression test|test suite|specs))$|^((?:[\w-]+ ){0,2}tests) (?:pass|green|faster|deterministic|less|more|run)\b/i.exec(
      phrase,
    ) ?? [];
  const tests = place ?? object;
  return tests ? ask('tests', tests) : undefined;
}
