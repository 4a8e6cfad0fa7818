import * as words from './diagnosis-words';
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
  const lead = leadOf(answer);
  const cites = findReferences(answer).length > 0;
  const isReport = cites || words.REPORT_SECTION.test(answer);
  const [first = ''] = lead;

  const admissions = lead.filter((each) => givesUp(each) && (!isReport || words.OWN_VOICE.test(each)));
  const opensByGivingUp = admissions.includes(first);
  const couldNotAct = admissions.some(
    (each) => words.GIVING_UP.test(each) && !words.ABOUT_CHECKING.test(each),
  );
  if (opensByGivingUp || opensWithMissingMeans(first, isReport) || couldNotAct) {
    const missing = sentencesOf(answer).find(namesMissingMeans) ?? denied.at(-1);
    const command = denied.at(-1) ?? commandIn(answer);
    if (missing)
      return { kind: 'no_means', missing: shorten(missing, QUOTE_LIMIT), ...(command && { command }) };
  }

  if (looked === false) return admissions.length > 0 ? { kind: 'never_looked' } : undefined;
  // Without a stream, a `file:line` is the only sign that the agent looked.
  if (looked || cites) return undefined;
  const asksForMaterial = lead.some((each) => words.WANTS_TO_BE_TOLD.test(each));
  return opensByGivingUp || asksForMaterial ? { kind: 'cause_unknown' } : undefined;
}

/** The opening sentences, up to the first claim of work done or the first section of a report. */
function leadOf(answer: string): string[] {
  const [opening = ''] = answer.split(words.REPORT_SECTION, 1);
  const sentences = sentencesOf(opening)
    .filter((each) => !words.PREAMBLE.test(each) || givesUp(each) || words.MISSING.test(each))
    .slice(0, LEAD_SENTENCES);
  const delivered = sentences.findIndex((each) =>
    words.DELIVERING.test(stated(each).split(words.GIVING_UP, 1).join('')),
  );
  return delivered < 0 ? sentences : sentences.slice(0, delivered);
}

const stated = (sentence: string): string => sentence.replace(words.WONDERING, '');

const givesUp = (sentence: string): boolean =>
  words.GIVING_UP.test(sentence) || words.WANTS_TO_BE_TOLD.test(sentence);

/** "I need to see the token code" asks for material that the agent could have read. */
const namesMissingMeans = (sentence: string): boolean =>
  words.MISSING.test(stated(sentence)) && !/\b(?:without seeing|need to see)\b/i.test(sentence);

function opensWithMissingMeans(first: string, isReport: boolean): boolean {
  // In a report, "here" is a place in the code.
  const where = isReport ? first.replace(/\bhere\b|ここに/gi, '') : first;
  if (namesMissingMeans(first) && words.THIS_MACHINE.test(where)) return true;
  // "The job fails when Docker is not installed" explains the product, not this run.
  const explains = /\b(?:when|if|because|unless)\b|場合|とき|と、/i.test(first);
  return !isReport && !explains && (words.PLAINLY_MISSING.test(first) || words.LACKING.test(first));
}

/** The first code block or span that looks like a command line, preferring one after "would have run". */
function commandIn(answer: string): string | undefined {
  const offer = answer.search(
    /\bwould(?: have)? (?:run|use)|\bto run\b|\brun this\b|予定|以下|次のコマンド/i,
  );
  for (const text of [answer.slice(Math.max(offer, 0)), answer]) {
    for (const [, block, span] of text.matchAll(/```\w*\r?\n([^`]*)```|`([^`\n]+)`/g)) {
      const code = (block ?? span ?? '').trim().replace(/^\$ /gm, '').replaceAll('\r', '');
      if (/^(?:\w+=\S+ )*(?:[a-z][\w.-]* \S|\.\/\S)/.test(code) && !words.PLAINLY_MISSING.test(code))
        return code;
    }
  }
  return undefined;
}
