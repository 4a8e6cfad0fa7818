import { cleanId } from '../board/board';
import { tidyList } from './account';
import { admissionIn, diagnose } from './diagnosis';
import type { AgentResult } from './events';
import { shorten } from './prose';
import { gistOf } from './report';
import { readResult, reportOf, type Result } from './result';
import type { Cause, RunEnd } from './run';
import { PASSED, type StageResult } from './stages';

const LONGEST_QUESTION = 4000;

/** Matches a result outside a block that would keep work from landing. A brief's examples never start a line. */
const STRAY_RESULT =
  /^[ \t]*\{[^{}]*"outcome"\s*:\s*"(?:partial|question|needs|premise_broken|no_means|report_only)"/im;

export interface AuthorSession extends AgentResult {
  /** This says why the work was sent back to this session. */
  sentBackFor?: Cause['kind'];
}

interface Situation {
  edits: boolean;
  /** The card's folder differs from its base. */
  changed: boolean;
  /** If this is set, an answer with no block is asked for again instead of being read as prose. */
  blockRequired?: boolean;
}

/**
 * Decides the result of the `author` stage. Passing only sends the work to the checks, so an agent cannot declare a
 * card done.
 */
export function judgeAnswer(session: AuthorSession, situation: Situation): StageResult {
  const reading = readResult(session.answer);
  const summary = gistOf(reportOf(reading));
  if (situation.edits && session.failure?.unfinished)
    return { back: { kind: 'partial', detail: session.failure.message } };
  const cutShort = endOfSession(session);
  if (cutShort) return { end: cutShort.outcome === 'interrupted' ? cutShort : { ...cutShort, summary } };
  const { problem } = reading;
  if (situation.edits) {
    const detail = problem ?? (reading.data ? undefined : lackOfResult(reading.prose, session));
    if (detail) return { back: { kind: 'no-result', detail } };
  } else if (problem) {
    // Research gives a block only to say that it has no report.
    return { end: { outcome: 'report_only', summary } };
  }
  const result = reading.data
    ? judgeResult(reading.data, reading.prose, session, situation)
    : judgeProse(reading.prose, session, situation);
  return 'end' in result ? { end: { summary, ...result.end } } : result;
}

/** Says why an answer with no block must not be read as prose, in cases where that would let unfinished work through. */
function lackOfResult(prose: string, { sentBackFor }: AuthorSession): string | undefined {
  if (STRAY_RESULT.test(prose)) return 'It is not in a code block tagged "junro".';
  const owed = sentBackFor === 'no-result' || (sentBackFor === 'partial' && !prose.trim());
  return owed ? 'It has no "junro" block.' : undefined;
}

/** Returns how the run ends if its session gave no answer. */
export function endOfSession({ ending, failure, agent }: AgentResult): RunEnd | undefined {
  switch (ending) {
    case 'answered':
      return undefined;
    case 'stopped':
      return { outcome: 'interrupted', cause: { kind: 'stopped' } };
    case 'killed':
      return { outcome: 'interrupted', cause: { kind: 'runner-died' } };
    case 'timed_out':
      return { outcome: 'timed_out' };
    case 'failed': {
      const { kind = 'other', message: detail = '', resetsAt } = failure ?? {};
      if (kind === 'other') return { outcome: 'failed', cause: { kind: 'agent', detail } };
      const command = (kind === 'auth' && agent?.signIn) || undefined;
      return { outcome: 'failed', cause: { kind, detail, agent: agent?.name, command, resetsAt } };
    }
  }
}

function judgeResult(result: Result, prose: string, session: AgentResult, situation: Situation): StageResult {
  const { edits, changed } = situation;
  switch (result.outcome) {
    case 'done':
      if (edits) return changed ? PASSED : { end: { outcome: 'review', cause: { kind: 'no-diff' } } };
      return judgeProse(prose || result.summary, session, situation);
    case 'partial':
      return edits
        ? { back: { kind: 'partial', items: tidyList(result.left) } }
        : { end: { outcome: 'report_only' } };
    case 'question': {
      const text = shorten(result.question.trim(), LONGEST_QUESTION);
      return {
        end: { outcome: 'question', summary: text, question: { text, options: tidyList(result.options) } },
      };
    }
    case 'needs': {
      const detail = shorten(result.reason.trim(), LONGEST_QUESTION);
      const cards = [...new Set(tidyList(result.cards).map(cleanId))];
      return { end: { outcome: 'needs', cause: { kind: 'needs', cards, detail } } };
    }
    case 'premise_broken':
      return { end: brokenPremise(result) };
    case 'no_means':
      return { end: noMeans(session, edits, result.missing, result.command) };
    case 'report_only': {
      const diagnosed = changed ? undefined : diagnosisOf(prose || result.summary, session, edits);
      if (diagnosed?.outcome === 'no_means') return { end: diagnosed };
      if (session.looked === false) return { end: { outcome: 'never_looked' } };
      return { end: diagnosed ?? { outcome: edits || !prose.trim() ? 'report_only' : 'reported' } };
    }
  }
}

/** Judges an answer with no block. Do not extend these rules: add a new kind of answer to `Result` instead. */
function judgeProse(
  prose: string,
  session: AgentResult,
  { edits, changed, blockRequired }: Situation,
): StageResult {
  const end = changed ? undefined : diagnosisOf(prose, session, edits);
  if (end) return { end };
  if (!edits)
    return { end: prose.trim() ? { outcome: 'reported' } : { outcome: 'failed', cause: { kind: 'agent' } } };
  if (!changed && session.denied.length > 0) return { end: noMeans(session, edits, '') };
  if (blockRequired) return { back: { kind: 'no-result' } };
  if (!changed) return { end: { outcome: 'review', cause: { kind: 'no-diff' } } };
  const admission = admissionIn(prose);
  return admission ? { back: { kind: 'partial', items: tidyList([admission]) } } : PASSED;
}

function diagnosisOf(answer: string, session: AgentResult, edits: boolean): RunEnd | undefined {
  const diagnosis = diagnose({ ...session, answer });
  if (diagnosis?.kind === 'no_means') return noMeans(session, edits, diagnosis.missing, diagnosis.command);
  if (diagnosis?.kind === 'never_looked') return { outcome: 'never_looked' };
  return diagnosis && { outcome: 'report_only', cause: { kind: 'unknown' } };
}

function noMeans(
  { denied: [refused] }: AgentResult,
  edits: boolean,
  missing: string,
  command?: string,
): RunEnd {
  return {
    outcome: 'no_means',
    cause:
      refused && edits
        ? { kind: 'denied', command: refused }
        : { kind: 'missing', detail: missing, command: command || undefined },
  };
}

function brokenPremise({ reason, title, body, archive, ...result }: Result): RunEnd {
  const [first, after] = [result.first.slice(0, 10), result.after.slice(0, 20)];
  // Applying a proposal that changes nothing would only send the same card out again.
  const changes = title || body || archive || first.length + after.length > 0;
  const proposal = { reason, title: title || undefined, body: body || undefined, first, after, archive };
  return {
    outcome: 'premise_broken',
    ...(reason && { summary: gistOf(reason) }),
    proposal: changes ? proposal : undefined,
  };
}
