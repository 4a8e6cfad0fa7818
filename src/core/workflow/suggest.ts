import { type Ask, classify } from './classify';
import { fold, takeLabels } from './label';
import model from './model.json';
import type { Suggestion, Workflow } from './workflow';

const LINE_LIMIT = 300;
const BODY_LINES = 12;
const EVIDENCE_LIMIT = 60;
/** A line of the body that says how to check the work does not say what the work is. */
const HOW_TO_CHECK = /^[\s*+・-]*(?:検証|確認|verify|verification|check)(?:方法)?\**\s*[:：]/i;

/** Judges what a card asks for, from its title, or from its body where the title only names a subject. */
export function suggestWorkflow(title: string, body: string, workflows: readonly Workflow[]): Suggestion {
  const [first = '', ...others] = linesOf(title).concat(linesOf(body));
  const asked: Ask = readLine(first) ??
    readBody(others) ?? { workflow: 'build', rule: 'default', evidence: first };
  const { workflow, rule, evidence } = byPhrase(first, asked, workflows) ?? asked;
  return { workflow, reason: { rule, evidence: shorten(asWritten(evidence, first)) } };
}

function linesOf(text: string): string[] {
  return text
    .slice(0, LINE_LIMIT * BODY_LINES)
    .split('\n', BODY_LINES)
    .map((line) => line.trim())
    .filter(Boolean)
    .map((line) =>
      line.length > LINE_LIMIT ? `${line.slice(0, LINE_LIMIT / 2)}…${line.slice(-LINE_LIMIT / 2)}` : line,
    );
}

function readLine(line: string): Ask | undefined {
  const { request, label } = takeLabels(line);
  return label ?? classify(model, request);
}

/** A body decides when its lines agree, or when it describes a problem and then only asks about it. */
function readBody(lines: string[]): Ask | undefined {
  const asks = lines.filter((line) => !HOW_TO_CHECK.test(line)).map(readLine);
  const [first] = asks;
  if (asks.every((each) => each?.workflow === first?.workflow)) return first;
  const isList = lines.some((line) => /^(?:[-*+・]|\d+[.)])/.test(fold(line)));
  const edits = asks.some((each) => each && each.rule !== 'problem' && each.workflow !== 'research');
  return isList || edits ? undefined : asks.find((each) => each?.workflow === 'research');
}

/** The workflow with the longest `suggestWhen` phrase in the title, among those that can do what is asked. */
function byPhrase(
  title: string,
  asked: Ask,
  workflows: readonly Workflow[],
): { workflow: string; rule: 'phrase'; evidence: string } | undefined {
  const [best] = workflows
    .flatMap((workflow) =>
      workflow.suggestWhen.map((phrase) => ({ workflow, phrase: quoteFrom(title, phrase) })),
    )
    .filter(({ workflow, phrase }) => phrase && suits(workflow, phrase, asked))
    .sort((a, b) => b.phrase.length - a.phrase.length);
  return best && { workflow: best.workflow.name, rule: 'phrase', evidence: best.phrase };
}

/** A question needs a workflow that reads and a change one that edits, unless the phrase claims the very verb. */
function suits(workflow: Workflow, phrase: string, asked: Ask): boolean {
  const claimsVerb = asked.rule !== 'question' && phrase.includes(asked.evidence);
  return asked.rule === 'default' || claimsVerb || workflow.edits === (asked.workflow !== 'research');
}

/** The phrase as the title spells it, if it is there as whole words (a plural will do); otherwise ''. */
function quoteFrom(title: string, phrase: string): string {
  const literal = fold(phrase).replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  const pattern = `${/^\w/.test(literal) ? '\\b' : ''}${literal}${/\w$/.test(literal) ? '(?:e?s)?\\b' : ''}`;
  return new RegExp(pattern, 'i').exec(fold(title))?.[0] ?? '';
}

/** Gives full-width text back its own characters. */
function asWritten(evidence: string, line: string): string {
  const folded = fold(line);
  const start = folded.length === line.length ? folded.indexOf(evidence) : -1;
  return start < 0 ? evidence : line.slice(start, start + evidence.length);
}

function shorten(evidence: string): string {
  const characters = [...evidence];
  return characters.length > EVIDENCE_LIMIT
    ? `${characters.slice(0, EVIDENCE_LIMIT - 1).join('')}…`
    : evidence;
}
