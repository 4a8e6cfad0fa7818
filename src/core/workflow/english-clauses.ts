import * as words from './english-words';

export interface Clause {
  text: string;
  /** Whether "and" or "then" ties it to the next clause, which shows it to be a request of its own. */
  chained: boolean;
}

const JOINT =
  /((?<!\b(?:vs|e\.g|i\.e|etc))[.?!;:] | [-–—]+>? |, (?:and |then )*| (?:and then|and|then|&|\+) |(?<=^\w+)\/)/i;
const VERBS = [words.RESEARCH_VERB, words.TEST_VERB, words.DOCS_VERB, words.CHANGE_VERB];

const verbOpening = (text: string): string | undefined =>
  VERBS.map((pattern) => pattern.exec(text)?.[0]).find(Boolean);

export function clausesOf(text: string): Clause[] {
  const [first = '', ...rest] = text.replace(/ ?\([^()]*\)/g, '').split(JOINT);
  const clauses: Clause[] = [];
  let open = withoutCourtesy(first);
  for (let index = 0; index < rest.length; index += 2) {
    const [joint = '', part = ''] = rest.slice(index, index + 2);
    const next = withoutCourtesy(part);
    if (opensClause(open, joint, next)) {
      clauses.push({
        text: joint.startsWith('?') ? `${open}?` : open,
        chained: /and|then|&|\+/i.test(joint),
      });
      open = next;
    } else open += joint + part;
  }
  return [...clauses, { text: open.replace(/[.!: ]+$/, ''), chained: false }];
}

/** "And" opens a clause only before a verb, and not inside a question: "Find how we parse and store it". */
function opensClause(previous: string, joint: string, next: string): boolean {
  const verb = verbOpening(next);
  const isRequest = verbOpening(previous) !== undefined && !words.ALSO_A_NOUN.test(previous);
  if (/[.?!;]/.test(joint) || words.QUESTION.test(next)) return true;
  if (/[:–—-]/.test(joint)) return !isRequest;
  if (words.FETCHING.test(previous) && words.ASKING_VERB.test(next)) return true;
  if (/^(?:fix|implement|resolve|repair)\b/i.test(next)) return true;
  if (/^[a-z]+ (?:it|them)\b/i.test(next))
    return joint.startsWith(',') || !/\b(?:how|where) (?:we|to|do)\b/i.test(previous);
  if (!verb || /^(?:test (?:suite|cases?|coverage)|use cases?)\b/i.test(next)) return false;
  if (/then/i.test(joint) || !previous.includes(' ')) return true;
  // Many verbs are nouns too: "Tests for create, update and delete" is one request.
  const object = next.slice(verb.length);
  const isVerb = /^ (?:an?|the|any|all)\b/i.test(object) || (object !== '' && !words.ALSO_A_NOUN.test(next));
  const isListed =
    /\b(?:for|of|on) (?:create|add|update|edit)\b|\b(?:how|whether|which|that|way) (?:to|we)\b/i;
  return isVerb && !isListed.test(previous) && !/^(?:test|verify)\b.*\b(?:can|that)\b/i.test(previous);
}

function withoutCourtesy(text: string): string {
  const courtesy = words.COURTESY.exec(text)?.[0];
  if (!courtesy) return text;
  const rest = text.slice(courtesy.length).replace(/^[, ]+/, '');
  // "Can you add X?" is a request, whatever its last mark.
  return withoutCourtesy(verbOpening(rest) ? rest.replace(/\?$/, '') : rest);
}
