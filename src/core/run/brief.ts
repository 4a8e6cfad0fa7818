import type { Card } from '../board/card';
import type { Workflow } from '../workflow/workflow';
import type { Cause } from './run';
import { SIGNAL_INSTRUCTIONS } from './signal';

/** All that a brief is made from. It has no place for the plan or for a later card. */
export interface BriefFacts {
  card: Card;
  workflow: Workflow;
  invariants: string[];
  checks: string[];
  prerequisites: Card[];
  /** Research that bears on this card: a prerequisite's, or one asked from the card or its plan. */
  findings: { title: string; report: string }[];
  /** The person's note after a review. */
  note?: string;
  /** The newest failure only. */
  observation?: Cause;
  /** The folder already holds work from an earlier attempt. */
  resumed?: boolean;
}

const LONGEST_REPORT = 8000;

/** Briefs are for a model, so they are in English whatever the editor's language. */
export function writeBrief(facts: BriefFacts): string {
  const { card, workflow } = facts;
  const doneWhen = workflow.edits
    ? [...card.doneWhen, ...facts.checks.map((c) => `\`${c}\` passes`)]
    : card.doneWhen;
  return [
    'You have one card to work on. Look at the code first, then take the smallest next step towards its goal.',
    `# Card ${card.id}: ${card.title}`,
    card.body,
    card.origin.kind === 'plan' &&
      'This card was written without seeing the code. Its paths, names and signatures are guesses: trust the code.',
    section('Done when', list(doneWhen)),
    section('Must stay true', list(facts.invariants)),
    section('What its prerequisites produced', list(facts.prerequisites.map(produced))),
    ...facts.findings.map(({ title, report }) => section(`Findings: ${title}`, quote(clip(report)))),
    section('The person reviewed the work so far and asks', facts.note && quote(facts.note)),
    section('Latest observation', facts.observation && observed(facts.observation)),
    section(
      `How to work (${workflow.name})`,
      [
        workflow.instructions.trim(),
        facts.resumed && 'This folder already holds work from an earlier attempt. Go on from it.',
        workflow.edits &&
          'Do not commit, and do not change the checks: both are done for you when you finish.',
        'Write your final answer in the language of the card, and begin it with a one-sentence summary.',
        SIGNAL_INSTRUCTIONS,
      ]
        .filter(Boolean)
        .join('\n\n'),
    ),
  ]
    .filter(Boolean)
    .join('\n\n')
    .concat('\n');
}

function produced(card: Card): string {
  const run = card.runs.at(-1);
  const name = `${card.id} (${card.title})`;
  if (run?.outcome === 'landed' && !run.reverted)
    return `${name} landed: ${run.summary} Changed: ${run.files?.join(', ')}`;
  if (run?.outcome === 'reported') return `${name} reported: ${run.summary}`;
  return card.status === 'archived'
    ? `${name} was archived, and nothing landed from it. Do not assume that its work exists.`
    : `${name} was marked done by the person. Look in the code for what it changed.`;
}

function observed({ kind, command, detail = '', files = [] }: Cause): string | undefined {
  const output = detail && `\n\n${quote(detail)}`;
  switch (kind) {
    case 'checks':
      return `The check \`${command}\` fails.${output}`;
    case 'already-failing':
      return `The check \`${command}\` fails, and did so before work on this card began. Mend it only if the goal covers it; otherwise change nothing more.${output}`;
    case 'conflict':
      return `Other work landed meanwhile and has been merged into this folder, with conflicts. Resolve them, keeping the purpose of both sides, in:\n${list(files)}`;
    case 'setup':
      return `The project's set-up command \`${command}\` fails in this folder.${output}`;
    case 'commit':
      return `Git refused to commit the work.${output}`;
    default:
      return undefined;
  }
}

const section = (heading: string, text?: string): string => (text ? `## ${heading}\n\n${text}` : '');
const list = (items: string[]): string => items.map((item) => `- ${item}`).join('\n');
const quote = (text: string): string => text.trim().replace(/^/gm, '> ');
const clip = (text: string): string =>
  text.length > LONGEST_REPORT ? `${text.slice(0, LONGEST_REPORT)}\n[…]` : text;
