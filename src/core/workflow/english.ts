import { ask, type Ask, widest } from './ask';
import { clausesOf } from './english-clauses';
import { isInverted, readGerund, readInquiry } from './english-inquiry';
import { documentIn, headOf, readHead, testsIn } from './english-phrase';
import * as words from './english-words';

/** English puts the request first: the verb that opens each clause decides, and then the head of its object. */
export function readEnglish(title: string): Ask | undefined {
  const asks: (Ask | undefined)[] = [];
  for (const { text, chained } of clausesOf(title)) {
    const sofar = widest(asks)?.workflow;
    if (sofar === 'research' && words.REPORTING.test(text) && !documentIn(text)) continue;
    if (sofar === 'test' && words.MENDING_TESTS.test(text)) continue;
    // In "Write and run the tests" the first verb has no object of its own to judge by.
    if (chained && words.ANY_OBJECT_VERB.test(text)) continue;
    if (chained && words.FETCHING.test(text)) continue;
    const read = readClause(text);
    // A verb that is in no list is most likely one more way to say "change".
    const isRequest = (chained && text.includes(' ')) || /^\w+ (?:it|them)$/i.test(text);
    asks.push(read ?? (isRequest ? ask('change', text) : undefined));
  }
  // In "Export: research the formats" the first word only names the area.
  const isArea = words.ALSO_A_NOUN.test(title) && /^\S+(?: (?!the |an? )\S+){0,2}(?::| [-–—]) /.test(title);
  return (isArea ? widest(asks.slice(1)) : undefined) ?? widest(asks);
}

const after = (verb: string, clause: string): string => clause.slice(verb.length).replace(/^:? */, '');

function readClause(clause: string): Ask | undefined {
  if (words.QUESTION.test(clause) || isInverted(clause)) return ask('question', clause);
  const asking = words.ASKING_VERB.exec(clause)?.[0];
  if (asking && words.EMBEDDED_QUESTION.test(after(asking, clause))) {
    return documentIn(clause) ?? ask(/^describe how to/i.test(clause) ? 'documents' : 'investigate', asking);
  }
  const inquiry = readInquiry(clause);
  if (inquiry) return readResearch(inquiry.evidence, clause);
  const request = readRequest(clause);
  return request ?? (clause.endsWith('?') ? ask('question', clause) : readStatement(clause));
}

function readRequest(clause: string): Ask | undefined {
  const named = words.ALSO_A_NOUN.test(clause) && !/^\S+ (?:the|an?|all|our)\b/i.test(clause);
  const head = named ? readHead(clause) : undefined;
  if (head) return head;
  const test = verbOf(words.TEST_VERB, clause);
  if (test) return ask(words.GUARDING.test(clause) ? 'change' : 'tests', test);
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
  if (!verb || !words.ALSO_A_FEATURE.test(verb)) return verb;
  const rest = after(verb, clause);
  if (/^(?:the|an?|our|all|that)\b/i.test(rest) || words.EMBEDDED_QUESTION.test(rest)) return verb;
  const [main = ''] = rest.split(
    /\b(?:why|how|where|what|whether|if|when|that|which|ensure|sure|confirm|verify|see)\b/i,
    1,
  );
  // "Test the cart is empty" leaves out its "that".
  const isStatement = words.FINITE_VERB.test(main) && !/^(?:test|check|confirm)$/i.test(verb);
  return isStatement ||
    (/^test$/i.test(verb) ? /^(?:mode|runner \w+s|\w+ button)\b/i : words.FEATURE).test(headOf(rest))
    ? undefined
    : verb;
}

function readResearch(verb: string, object: string): Ask {
  if (/^(?:explain|clarify|summari|list|enumerate|catalog)/i.test(verb)) {
    const document = documentIn(object) ?? (/^clarify/i.test(verb) ? readHead(object) : undefined);
    if (document?.rule === 'documents') return document;
  }
  const byProduct = words.PRODUCT_MAY_DO.test(verb) && words.AT_RUN_TIME.test(object);
  return ask(byProduct && !words.EMBEDDED_QUESTION.test(object) ? 'change' : 'investigate', verb);
}

function readChange(verb: string, object: string): Ask {
  // Checks that are run beside the tests, or CI as a whole, change nothing either.
  const suite = /^(?:re-?)?run$/i.test(verb) && words.SUITE.exec(object)?.[0];
  if (suite) return ask('tests', suite);
  const head = readHead(object);
  const performs = /^(?:do|perform|conduct|carry out|run|finish|complete|start|continue)$/i.test(verb);
  const fits = {
    research: performs,
    // "Run the tests in CI" and "Deploy the docs" are work on the machinery around them.
    test: !(/^(?:run|integrate|enable)/i.test(verb) && /\b(?:CI|GitHub Actions)\b/i.test(object)),
    docs: !words.HANDLING.test(verb),
    build: false,
  };
  if (head && fits[head.workflow]) return head;
  return (fits.docs ? documentIn(object) : undefined) ?? testsIn(object) ?? ask('change', verb);
}

function readStatement(clause: string): Ask | undefined {
  if (words.INQUIRY_OPENING.test(clause)) return ask('investigate', clause);
  const wondering = /^\w+(?: \w+)? (?:why|whether)\b/i.exec(clause)?.[0];
  if (wondering) return ask('investigate', wondering);
  const problem = words.PROBLEM.exec(clause);
  if (!problem && / (?:vs\.?|versus) /i.test(clause)) return ask('investigate', clause);
  if (/\b(?:undocumented|(?:not|be) documented)\b/i.test(clause)) return ask('documents', clause);
  const whole = readHead(
    clause.replace(/ (?:is |are )?(?:needed|required|missing|outdated|out of date)$/i, ''),
  );
  const subject = problem ? readHead(clause.slice(0, problem.index)) : undefined;
  const named = whole ?? (subject?.workflow === 'research' ? undefined : subject) ?? documentIn(clause);
  return named ?? (problem ? ask('problem', clause) : readGerund(clause));
}
