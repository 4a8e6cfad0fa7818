import * as words from './diagnosis-words';
import { commandIn, mentionsMeans, namesMissingMeans, opensWithMishap } from './means';
import { sentencesOf, shorten } from './prose';
import { findReferences } from './report';

/** Why an agent gave up. `missing` is in the agent's own words. */
export type Diagnosis =
  | { kind: 'never_looked' }
  | { kind: 'no_means'; missing: string; command?: string }
  | { kind: 'cause_unknown' };

interface Session {
  answer: string;
  /** Undefined for an agent with no event stream. */
  looked: boolean | undefined;
  denied: string[];
}

const LEAD_SENTENCES = 5;
const QUOTE_LIMIT = 200;

/** Tells the two causes of "cannot determine" apart, since their cures are opposite. Any real answer gives undefined. */
export function diagnose({ answer: raw, looked, denied }: Session): Diagnosis | undefined {
  const answer = raw.slice(0, 20_000).replaceAll('’', "'");
  const sentences = sentencesOf(answer);
  const lead = leadOf(answer);
  const cites = findReferences(answer).length > 0;
  const isReport = cites || words.REPORT_SECTION.test(answer);
  const [first = ''] = lead;

  const admissions = lead.filter((each) => givesUp(each) && (!isReport || words.OWN_VOICE.test(each)));
  const opensByGivingUp = admissions.includes(first);
  const couldNotAct = admissions.some(
    (each) => words.GIVING_UP.test(each) && !words.ABOUT_CHECKING.test(each),
  );
  const gaveUp = opensByGivingUp || couldNotAct;
  if (gaveUp || opensWithMishap(lead, isReport)) {
    const couldNotOperate = admissions.some((each) => words.ABOUT_OPERATING.test(each));
    const missing =
      sentences.find(namesMissingMeans) ??
      (gaveUp ? denied.at(-1) : undefined) ??
      (couldNotOperate ? lead.find(mentionsMeans) : undefined);
    const command = denied.at(-1) ?? commandIn(answer);
    if (missing)
      return { kind: 'no_means', missing: shorten(missing, QUOTE_LIMIT), ...(command && { command }) };
  }

  // A needless rerun only reads, while a missed one passes off a non-answer as research: so any doubt is enough.
  if (looked === false) {
    // One that cites a file or was refused a command has at least tried.
    const doubts = cites || denied.length > 0 ? admissions : before(words.WORKED, sentences).filter(isUnsure);
    return doubts.length > 0 ? { kind: 'never_looked' } : undefined;
  }
  // Without a stream, a `file:line` is the only sign that the agent looked.
  if (looked || cites) return undefined;
  const asksForMaterial = lead.some((each) => words.WANTS_TO_BE_TOLD.test(each));
  return opensByGivingUp || asksForMaterial ? { kind: 'cause_unknown' } : undefined;
}

/** The opening sentences, up to the first claim of work done or the first section of a report. */
function leadOf(answer: string): string[] {
  const [opening = ''] = answer.split(words.REPORT_SECTION, 1);
  const sentences = sentencesOf(opening)
    .filter((each) => !words.PREAMBLE.test(each) || givesUp(each) || namesMissingMeans(each))
    .slice(0, LEAD_SENTENCES);
  return before(words.DELIVERING, sentences);
}

/** The sentences up to the first that makes the claim. What follows "I can't confirm" is not claimed. */
function before(claim: RegExp, sentences: string[]): string[] {
  const index = sentences.findIndex((each) =>
    claim.test(each.replace(words.WONDERING, '').split(words.GIVING_UP, 1).join('')),
  );
  return index < 0 ? sentences : sentences.slice(0, index);
}

const isUnsure = (sentence: string): boolean => words.UNSURE.test(sentence) && !words.OFFER.test(sentence);

const givesUp = (sentence: string): boolean =>
  words.GIVING_UP.test(sentence) || words.WANTS_TO_BE_TOLD.test(sentence);
