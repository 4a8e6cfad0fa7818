import * as words from './diagnosis-words';
import { commandIn, hintIn, mentionsMeans, missingIn, namesMissingMeans, PLAINLY_MISSING } from './means';
import { sentencesOf, shorten } from './prose';
import { findReferences } from './report';

/** Why an agent gave up. `missing` is in the agent's own words. */
export type Diagnosis =
  | { kind: 'never_looked' }
  | { kind: 'no_means'; missing: string; command?: string }
  | { kind: 'cause_unknown' };

interface Session {
  answer: string;
  /** This is undefined for an agent with no event stream. */
  looked: boolean | undefined;
  denied: string[];
}

interface Reading {
  answer: string;
  sentences: string[];
  lead: string[];
  cites: boolean;
  isReport: boolean;
  /** These are the opening sentences in which the agent gives up. */
  admissions: string[];
  opensByGivingUp: boolean;
  gaveUp: boolean;
}

/** Naming something missing and a command reaches this score, and so does either one with a plain "I cannot". */
const NO_MEANS_THRESHOLD = 7;
const LEAD_SENTENCES = 5;
const OPENING_LENGTH = 800;
const BRIEF_SENTENCES = 3;
const QUOTE_LIMIT = 200;
const STATUS_MARK = /[❌⚠✅⛔]\uFE0F? ?/g;

/**
 * Decides whether an agent gave up because it never looked or because it lacked something, since the remedies differ.
 * Returns undefined for a real answer.
 */
export function diagnose(session: Session): Diagnosis | undefined {
  const { looked, denied } = session;
  const reading = read(session.answer);
  const { answer, sentences, lead, cites, admissions } = reading;

  const missing = missingMeans(reading, session);
  if (missing) {
    const command = denied.at(-1) ?? commandIn(answer);
    return { kind: 'no_means', missing: shorten(missing, QUOTE_LIMIT), ...(command && { command }) };
  }

  // Any doubt is enough here, because a needless rerun is harmless while a missed one passes off a guess as research.
  if (looked === false) {
    // An agent that cites a file or was refused a command has at least tried.
    const doubts = cites || denied.length > 0 ? admissions.length > 0 : isGuesswork(sentences, answer);
    return doubts ? { kind: 'never_looked' } : undefined;
  }
  // Without a stream, a `file:line` is the only sign that the agent looked.
  if (looked || cites) return undefined;
  const asksForMaterial = lead.some((each) => words.WANTS_TO_BE_TOLD.test(each));
  return reading.opensByGivingUp || asksForMaterial ? { kind: 'cause_unknown' } : undefined;
}

/** Returns the sentence in which an agent that changed files says that it did not finish. */
export const admissionIn = (answer: string): string | undefined =>
  read(answer).sentences.find((each) => words.UNFINISHED.test(each));

function read(raw: string): Reading {
  const answer = raw.slice(0, 20_000).replaceAll('’', "'").replace(/[‐‑]/g, '-').replace(STATUS_MARK, '');
  const lead = leadOf(answer);
  const cites = findReferences(answer).length > 0;
  const isReport = cites || words.REPORT_SECTION.test(answer);
  const admissions = lead.filter((each) => givesUp(each) && (!isReport || words.OWN_VOICE.test(each)));
  const opensByGivingUp = admissions.includes(lead[0] ?? '');
  const gaveUp =
    opensByGivingUp ||
    admissions.some((each) => words.GIVING_UP.test(each) && !words.ABOUT_CHECKING.test(each));
  return {
    answer,
    sentences: sentencesOf(answer),
    lead,
    cites,
    isReport,
    admissions,
    opensByGivingUp,
    gaveUp,
  };
}

/** Returns what the run lacked, in the agent's words, if that is why it stopped. */
function missingMeans(reading: Reading, { looked, denied }: Session): string | undefined {
  const { answer, sentences, lead, isReport, gaveUp } = reading;
  // Most long reports mention something missing, so that counts only if the opening says that the run was stopped.
  const stopped = gaveUp || lead.some((each) => (isReport ? words.UNDONE : words.SETBACK).test(each));
  const named = stopped ? missingIn(sentences, answer) : lead.find(namesMissingMeans);
  if (gaveUp && denied.length > 0) return named ?? denied.at(-1);
  if (noMeansScore(reading, named !== undefined) < NO_MEANS_THRESHOLD) return undefined;
  // An agent that read nothing and names nothing missing should be told to look instead.
  return named ?? (looked === false ? lead.find(mentionsMeans) : hintIn(lead));
}

/**
 * Scores how strongly the opening says that this run lacked something. Signs for and against are added up, because no
 * single phrase is proof: "the token is missing" may be a finding.
 */
function noMeansScore(reading: Reading, namesLack: boolean): number {
  const { answer, lead, isReport, gaveUp } = reading;
  const [first = ''] = lead;
  const opening = openingOf(answer).slice(0, OPENING_LENGTH);
  const inLead = (pattern: RegExp): boolean => lead.some((each) => pattern.test(each));
  const opensWithLack = namesMissingMeans(first);
  const signs: [weight: number, shown: boolean][] = [
    [4, namesLack],
    [2, opensWithLack && PLAINLY_MISSING.test(first)],
    [2, opensWithLack && words.THIS_RUN.test(first)],
    [1, inLead(PLAINLY_MISSING)],
    [4, gaveUp],
    [2, inLead(words.SETBACK)],
    [3, inLead(words.UNDONE)],
    [1, inLead(words.THIS_RUN)],
    [4, inLead(words.MACHINE)],
    [1, inLead(words.FIRST_HAND)],
    [3, commandIn(opening) !== undefined],
    [2, words.HANDING_OVER.test(opening)],
    [-3, !inLead(words.NEGATIVE) && !inLead(words.SETBACK) && !inLead(PLAINLY_MISSING)],
    [-1, !namesLack && !lead.some(mentionsMeans)],
    [-4, words.EXPLAINING.test(first)],
    [-1, words.PRODUCT.test(first)],
    [-1, inLead(words.PRODUCT)],
    [-1, isReport],
    [-1, !isBadNews(first)],
  ];
  return signs.reduce((sum, [weight, shown]) => sum + (shown ? weight : 0), 0);
}

const openingOf = (answer: string): string => answer.split(words.REPORT_SECTION, 1).join('');

/** Returns the opening sentences, up to a claim of work done, a caveat, or the first section of a report. */
function leadOf(answer: string): string[] {
  const sentences = sentencesOf(openingOf(answer))
    .filter(
      (each) =>
        !words.PREAMBLE.test(each) ||
        givesUp(each) ||
        namesMissingMeans(each) ||
        words.DONE_OR_FOUND.test(each),
    )
    .slice(0, LEAD_SENTENCES);
  const [first, ...rest] = before(words.DONE_OR_FOUND, sentences);
  if (first === undefined) return [];
  const caveat = isBadNews(first) ? -1 : rest.findIndex((each) => words.CAVEAT.test(each));
  return [first, ...(caveat < 0 ? rest : rest.slice(0, caveat))];
}

const isBadNews = (sentence: string): boolean =>
  givesUp(sentence) || words.SETBACK.test(sentence) || namesMissingMeans(sentence);

/** Returns the sentences up to the first that makes the claim. Words after "I can't confirm" are not a claim. */
function before(claim: RegExp, sentences: string[]): string[] {
  const index = sentences.findIndex(
    (each) =>
      !words.SPECULATING.test(each) &&
      !each.endsWith('?') &&
      claim.test(each.replace(words.OPEN_QUESTION, '').split(words.GIVING_UP, 1).join('')),
  );
  return index < 0 ? sentences : sentences.slice(0, index);
}

/** Whether an agent that read nothing only announced its work, voiced doubt, or wrote at length about unseen code. */
function isGuesswork(sentences: string[], answer: string): boolean {
  if (sentences.length === 0) return words.INTENDING.test(answer);
  const unearned = before(words.WORKED, sentences);
  return unearned.some(isUnsure) || unearned.length > BRIEF_SENTENCES;
}

const isUnsure = (sentence: string): boolean => words.UNSURE.test(sentence) && !words.OFFER.test(sentence);

const givesUp = (sentence: string): boolean =>
  (words.GIVING_UP.test(sentence) && !words.PRODUCT_LIMIT.test(sentence)) ||
  words.WANTS_TO_BE_TOLD.test(sentence);
