import { ask, type Ask, type AskRule, widest } from './ask';
import * as words from './english-words';

const JOINT = /([.?!;:]\s+| [-–—]+ |,\s+(?:and |then )*|\s(?:and then|and|then|&|\+)\s|(?<=^\w+)\/)/i;
const CONJUNCTION = /,\s*(?:and\s)?|\s(?:and|&|\+|\/)\s/i;
const VERBS = [words.RESEARCH_VERB, words.TEST_VERB, words.DOCS_VERB, words.CHANGE_VERB];

/** English puts the request first: the verb that opens each clause decides, and then the head of its object. */
export function readEnglish(text: string): Ask | undefined {
  const asks: (Ask | undefined)[] = [];
  for (const clause of clausesOf(text)) {
    const sofar = widest(asks)?.workflow;
    if (sofar === 'research' && words.REPORTING.test(clause) && !destinationIn(clause)) continue;
    if (sofar === 'test' && /^fix (?:them|it|what|(?:any|all|the) fail|failures)/i.test(clause)) continue;
    asks.push(readClause(clause));
  }
  return widest(asks);
}

/** "And" and a comma open a clause only before a verb, and never inside a question: "Find how we parse and store it". */
function clausesOf(text: string): string[] {
  const [first = '', ...rest] = text.replace(/\s*\([^()]*\)/g, '').split(JOINT);
  const clauses = [withoutCourtesy(first)];
  for (let index = 0; index < rest.length; index += 2) {
    const [joint = '', part = ''] = rest.slice(index, index + 2);
    const previous = clauses.pop() ?? '';
    const next = withoutCourtesy(part);
    if (opensClause(previous, joint, next))
      clauses.push(joint.startsWith('?') ? `${previous}?` : previous, next);
    else clauses.push(previous + joint + part);
  }
  return clauses.map((clause) => clause.replace(/[.!:\s]+$/, ''));
}

function opensClause(previous: string, joint: string, next: string): boolean {
  if (/[.?!;]/.test(joint) || words.QUESTION.test(next)) return true;
  const verb = VERBS.map((pattern) => pattern.exec(next)?.[0]).find(Boolean);
  if (/[:–—-]/.test(joint)) return verb !== undefined || !VERBS.some((pattern) => pattern.test(previous));
  if (!verb) return false;
  if (/^(?:fix|implement|resolve|repair)$/i.test(verb) || /then/i.test(joint)) return true;
  if (!previous.includes(' ')) return true;
  if (/^ (?:it|them|those|these)\b/i.test(next.slice(verb.length)))
    return !/\b(?:how|where) (?:we|to)\b/i.test(previous);
  // Many verbs are nouns too: "Tests for create, update and delete" is one request.
  const hasObject = /^ (?:an?|the|any|all|our|its|new|unused|\w+s)\b/i.test(next.slice(verb.length));
  return hasObject && !/\b(?:how|where|whether|which|that|to)\b/i.test(previous);
}

function withoutCourtesy(text: string): string {
  const courtesy = words.COURTESY.exec(text)?.[0];
  if (!courtesy) return text;
  // "Can you add X?" is a request, whatever its last mark.
  const rest = text.slice(courtesy.length).replace(/^[,\s]+/, '');
  return withoutCourtesy(VERBS.some((verb) => verb.test(rest)) ? rest.replace(/\?$/, '') : rest);
}

function readClause(clause: string): Ask | undefined {
  if (words.QUESTION.test(clause)) return ask('question', clause);
  const asking = words.ASKING_VERB.exec(clause)?.[0];
  if (asking && words.EMBEDDED_QUESTION.test(after(asking, clause)) && !destinationIn(clause)) {
    if (!/^describe/i.test(asking) || !/\bto\b/.test(clause)) return ask('investigate', asking);
  }
  const request = readRequest(clause);
  if (clause.endsWith('?') && (!request || request.rule === 'problem')) return ask('question', clause);
  return request ?? readStatement(clause);
}

function readRequest(clause: string): Ask | undefined {
  const test = verbOf(words.TEST_VERB, clause);
  if (test) {
    const guards =
      /^verify\b.*\b(?:signatures?|tokens?|passwords?|checksums?|jwts?|emails?)(?: (?:before|on|in)\b.*)?$/i;
    return ask(guards.test(clause) ? 'change' : 'tests', test);
  }
  const research = verbOf(words.RESEARCH_VERB, clause);
  if (research) return readResearch(research, after(research, clause));
  const docs = verbOf(words.DOCS_VERB, clause);
  if (docs) return ask('documents', docs);
  const change = words.CHANGE_VERB.exec(clause)?.[0];
  return change ? readChange(change, after(change, clause)) : undefined;
}

/** The clause's first word, unless it turns out to be a noun: "Audit log for admins", "Review count is wrong". */
function verbOf(pattern: RegExp, clause: string): string | undefined {
  const verb = pattern.exec(clause)?.[0];
  if (
    !verb ||
    /^(?:investigat|research|analy|look|figur|find out|verify|assert|explain|understand)/i.test(verb)
  )
    return verb;
  const rest = after(verb, clause);
  if (/^(?:the|an?|our|all|whether|if|that)\b/i.test(rest) || words.EMBEDDED_QUESTION.test(rest)) return verb;
  const head = headOf(rest);
  const feature = words.FEATURE.exec(head)?.[0];
  const mayBeNoun =
    /^(?:audit|review|profile|survey|compare|test|document|find|check|confirm|trace|inventory|study|explore|discover|estimate|catalog\w*|benchmark)$/i;
  return mayBeNoun.test(verb) && (feature === head || words.PROBLEM.test(head.replace(/^failing /i, '')))
    ? undefined
    : verb;
}

function readResearch(verb: string, object: string): Ask {
  const writes = /^(?:explain|clarify|summari|list|enumerate|catalog)/i.test(verb);
  const document = writes
    ? (destinationIn(object) ??
      (/^clarify/i.test(verb) ? words.DOCUMENT.exec(headOf(object))?.[0] : undefined))
    : undefined;
  if (document) return ask('documents', document);
  // The product is to do the checking: "Confirm before deleting", "Check for updates on start".
  const atRunTime =
    /\b(?:before \w+ing|on (?:start-?up|start|launch|save|submit|login|every|each)|automatically|at runtime)\b/i;
  const guards =
    /^(?:check|confirm|compare|determine|identify|measure)$/i.test(verb) && atRunTime.test(object);
  return ask(guards && !words.EMBEDDED_QUESTION.test(object) ? 'change' : 'investigate', verb);
}

function readChange(verb: string, object: string): Ask {
  const head = readHead(object);
  const performs = /^(?:do|perform|conduct|carry out|run)$/i.test(verb);
  if (head && (head.rule !== 'investigate' || performs) && !isTooling(verb, object, head)) return head;
  const destination = destinationIn(object);
  if (destination && !/^(?:implement|integrate|deploy|enable|support|use)/i.test(verb))
    return ask('documents', destination);
  const inTests =
    /\b(?:in|to) ((?:the |our |all )?(?:[\w-]+ ){0,2}(?:tests|test suite|specs))$|^(?:the |all )?((?:[\w-]+ ){0,2}tests?) (?:pass|green|faster|deterministic|less|more)/i.exec(
      object,
    );
  return inTests ? ask('tests', inTests[1] ?? inTests[2] ?? '') : ask('change', verb);
}

/** "Deploy the docs" and "Run tests in CI" are work on the machinery around them. */
function isTooling(verb: string, object: string, head: Ask): boolean {
  if (head.rule === 'tests')
    return (
      /\b(?:to|in|on) (?:the )?(?:CI|GitHub Actions)\b/i.test(object) &&
      /^(?:run|integrate|enable)/i.test(verb)
    );
  return /^(?:deploy|automate|render|display|show|upload|download|parse|load|implement|support|cache|export|import)/i.test(
    verb,
  );
}

function readStatement(clause: string): Ask | undefined {
  const problem = words.PROBLEM.exec(clause);
  const subject = problem ? clause.slice(0, problem.index) : clause;
  if (words.INQUIRY_OPENING.test(clause)) return ask('investigate', clause);
  if (!problem && /\s(?:vs\.?|versus)\s/i.test(clause)) return ask('investigate', clause);
  const head =
    readHead(subject.replace(/\s(?:needed|required|missing|outdated|out of date)\s*$/i, '')) ??
    (problem && readHead(clause));
  if (head && (!problem || head.rule !== 'investigate')) return head;
  const destination = destinationIn(clause);
  if (destination) return ask('documents', destination);
  if (/\b(?:undocumented|not documented)\b/i.test(clause)) return ask('documents', clause);
  return problem ? ask('problem', clause) : undefined;
}

const KINDS: [AskRule, RegExp][] = [
  ['documents', words.DOCUMENT],
  ['tests', words.TESTS],
  ['investigate', words.INQUIRY],
];

/** What a noun phrase names. Its head is its last word before any preposition: "test runner" is no test. */
function readHead(phrase: string): Ask | undefined {
  const parts = headOf(phrase).split(CONJUNCTION);
  if (parts.some((part) => words.WORK_NOUN.test(part))) return undefined;
  const last = parts.at(-1) ?? '';
  // In "unit and integration tests" the first part only qualifies the last; in "a form and its tests" it does not.
  const shared =
    parts.slice(0, -1).every((part) => !part.replace(/^(?:the|an?) /i, '').includes(' ')) &&
    last.includes(' ');
  for (const part of shared ? [parts[0] ?? '', last] : parts.slice(0, 1)) {
    const kind = KINDS.find(([, pattern]) => pattern.test(part));
    if (kind) return ask(kind[0], part);
  }
  return undefined;
}

function headOf(phrase: string): string {
  const whole = phrase.replace(/\b(code) of (conduct)|\b(end) to (end)|\b(up) to (date)/i, (idiom) =>
    idiom.replaceAll(' ', '-'),
  );
  return (whole.split(words.PREPOSITION, 1)[0] ?? '')
    .split(/:| [-–—] /, 1)
    .join('')
    .trim();
}

/** The document that something is to be put in: "… to the README". */
function destinationIn(phrase: string): string | undefined {
  for (const { 0: preposition, index } of phrase.matchAll(
    /\b(?:in|into|to|from(?= (?:the )?(?:readme|docs)))\s/gi,
  )) {
    const place = headOf(phrase.slice(index + preposition.length));
    if (
      !words.CHANGE_VERB.test(place.replace(/^(?:release|install|set ?up|upgrade|design)\b/i, '')) &&
      words.DOCUMENT.test(place)
    )
      return place;
  }
  return undefined;
}

const after = (verb: string, clause: string): string => clause.slice(verb.length).replace(/^:?\s*/, '');
