import type { Card, Reply } from '../board/card';
import { isFinished } from '../board/groups';
import type { Workflow } from '../workflow/workflow';
import { exchange, list, paragraphs, quote, section } from './brief-text';
import { type Finding, findingSections, landedSection, quoteWithin } from './earlier-work';
import { shorten } from './prose';
import { RESEARCH_INSTRUCTIONS, RESULT_INSTRUCTIONS } from './result';
import { type Account, type Cause, landedRuns } from './run';

/** All that a brief is made from. It has no place for the plan's steps or for a later card. */
export interface BriefFacts {
  card: Card;
  workflow: Workflow;
  /** What the card's plan is for. */
  context?: string;
  invariants: string[];
  checks: string[];
  /** The first of the run's ports, if the checks or the set-up use them. */
  port?: number;
  prerequisites: Card[];
  /** The other cards that landed before it. */
  landed: Card[];
  findings: Finding[];
  /** The file that lists the cards which it may say it needs. */
  otherCardsFile?: string;
  /** The person's answers to the questions of the cards that came before. */
  earlierAnswers: Reply[];
  /** The last thing that an agent said, where the person's newest note or the observation is about it. */
  lastAnswer?: Pick<Finding, 'report' | 'file'>;
  /** Whether another agent will review the work. */
  reviewed?: boolean;
  /** The newest failure only. */
  observation?: Cause;
  /** The cards that the observation names. */
  landedMeanwhile: Card[];
  /** The folder already holds work from an earlier attempt. */
  resumed?: boolean;
  /** The last session ended without an answer, so the files are newer than all that is known of them. */
  cutOff?: boolean;
  account?: Account;
}

const LONGEST_GOAL = 600;

const EDITING =
  'You have one card, and your job is to finish it. Read the code first. Then work in small steps, and see what each one did before you choose the next. Go on until the whole goal is reached and every condition holds: nobody is there to pick up where you stop.';
const READING = 'You have one card, and your job is to answer it in full from what you find.';

export function writeBrief(facts: BriefFacts): string {
  const { card, workflow } = facts;
  const checks = workflow.edits ? facts.checks.map((command) => `\`${command}\` passes`) : [];
  const replies = card.replies ?? [];
  const answers = [...facts.earlierAnswers, ...replies.filter(({ question }) => question)];
  const notes = replies.filter(({ question }) => !question);
  return `${paragraphs(
    workflow.edits ? EDITING : READING,
    `# Card ${card.id}: ${card.title}`,
    card.body,
    card.origin.kind === 'plan' &&
      'This card comes from a plan. Its paths, names and signatures are guesses: trust the code.',
    !!card.files?.length && `Its planner expects it to touch: ${card.files.join(', ')}`,
    card.folder &&
      `The person works in the folder ${card.folder} of this repository. Unless the card says otherwise, it is about that folder.`,
    section('Done when', list([...card.doneWhen, ...checks])),
    section(
      'What the whole project is for',
      facts.context && paragraphs('This is background. Other cards do the rest of it.', quote(facts.context)),
    ),
    section('Must stay true', list(facts.invariants)),
    section('What its prerequisites produced', list(facts.prerequisites.map(produced))),
    landedSection(facts.landed),
    findingSections(facts.findings),
    section('What the person has decided', paragraphs(...answers.map(exchange))),
    section('The work so far', facts.resumed && workSoFar(facts)),
    section('What the last session answered', facts.lastAnswer && quoteWithin(facts.lastAnswer)),
    section('The person reviewed the work so far and asks', paragraphs(...notes.map(exchange))),
    section('Latest observation', facts.observation && observed(facts.observation)),
    section(
      'Cards that landed meanwhile, whose work has to stay',
      list(
        facts.landedMeanwhile.map(({ id, title, body }) =>
          `${id} (${title}) ${shorten(body, LONGEST_GOAL)}`.trim(),
        ),
      ),
    ),
    section(`How to work (${workflow.name})`, howToWork(facts)),
    section('How to answer', workflow.edits ? RESULT_INSTRUCTIONS : RESEARCH_INSTRUCTIONS),
  )}\n`;
}

function howToWork({ workflow, reviewed, otherCardsFile, port }: BriefFacts): string {
  if (!workflow.edits)
    return paragraphs(
      workflow.instructions.trim(),
      'Write your final answer in the language of the card, and begin it with a one-sentence summary.',
    );
  return paragraphs(
    workflow.instructions.trim(),
    'Nobody is watching. Decide small things yourself, in the way that the repository suggests, and list them as assumptions.',
    otherCardsFile &&
      `Only if code that this card has to build on is not there, look in ${otherCardsFile} for an unfinished card that is to write it.`,
    !!port &&
      `Other cards run on this machine. JUNRO_PORT is the first of ten ports that are yours: set it to ${port} if your shell lacks it. It differs between runs, so code that needs it reads the variable.`,
    'Work only in this folder. Do not commit, and do not change the checks: your files are committed and checked when you finish.' +
      (reviewed
        ? ' A reviewer then reads your diff against the goal and each condition. It sees none of your answer, only the code.'
        : ''),
  );
}

function workSoFar({ account, cutOff }: BriefFacts): string {
  return paragraphs(
    'This folder already holds work from an earlier attempt. Go on from it.',
    cutOff &&
      'The last session was cut off before it could answer, perhaps in the middle of an edit. What is said of the work below may be out of date, so first see how the files stand.',
    !!account?.summary &&
      paragraphs(
        'Its authors say:',
        quote(
          paragraphs(
            account.summary,
            account.assumptions.length > 0 && `Assumptions:\n${list(account.assumptions)}`,
          ),
        ),
        'Write your summary and assumptions for all of the card\'s work as it stands when you finish, not for your own part of it, and add "whole": true to your answer.',
      ),
  );
}

function produced(card: Card): string {
  const run = landedRuns(card).at(-1) ?? card.runs.at(-1);
  const name = `${card.id} (${card.title})`;
  if (!isFinished(card)) return `${name} is not done yet, so this card cannot start.`;
  if (run?.outcome === 'landed' && !run.reverted) {
    const assumed = run.account?.assumptions.join(' ');
    return `${name} landed: ${run.summary}${assumed ? ` It assumed: ${assumed}` : ''} Changed: ${run.files?.join(', ')}`;
  }
  if (run?.outcome === 'reported') return `${name} reported: ${run.summary}`;
  return card.status === 'archived'
    ? `${name} was archived, and nothing landed from it. Do not assume that its work exists.`
    : `${name} was marked done by the person. Look in the code for what it changed.`;
}

function observed({
  kind,
  command,
  detail = '',
  files = [],
  items = [],
  cards = [],
  unfit = [],
}: Cause): string | undefined {
  const ignored =
    files.length > 0
      ? `\n\nThe checks run on a fresh checkout of your work. These files of yours are not in it, because git ignores them. If the work needs one, stop ignoring it:\n${list(files)}`
      : '';
  const output = detail && `\n\n${quote(detail)}`;
  switch (kind) {
    case 'checks':
      return `The check \`${command}\` fails.${output}${ignored}`;
    case 'already-failing':
      return `The check \`${command}\` fails, and did so before work on this card began. Mend it only if the goal covers it; otherwise change nothing more.${output}${ignored}`;
    case 'conflict':
      return `Other work landed meanwhile and has been merged into this folder, with conflicts. Resolve them, keeping the purpose of both sides, in:\n${list(files)}\n\nBetween conflict markers, this card's side comes first. A file that can hold no markers has the landed version beside it, ending in .junro-landed (empty if the file was deleted): leave in the file what should be there, and delete that copy.`;
    case 'setup':
      return `The project's set-up command \`${command}\` fails with this work.${output}`;
    case 'commit':
      return `Git refused to commit the work.${output}\n\nIf it is the message that was refused, give a better one, whole, as "commitMessage" in your answer.`;
    case 'left-aside':
      return `Work that was done in this folder is not in its files, and so would not land. Bring back into the files what belongs to the card, and drop a stash once you have:\n${list(items)}`;
    case 'unfit':
      return `These should not be committed. Remove each, or have git ignore it, and keep secrets out of the code. Leave one only if the card calls for it: the person then decides.\n${list(unfit.map(({ kind, path, detail }) => `${path} (${[kind, detail].filter(Boolean).join(': ')})`))}`;
    case 'partial':
      return paragraphs(
        `The last session stopped before the card was finished.${output}`,
        items.length > 0 && `It left:\n${list(items)}`,
      );
    case 'needs':
      return `The last session stopped to wait for ${cards.join(', ')}. What they landed is now in this folder. Its reason was:${output}`;
    case 'unmet':
      return `A reviewer read the work and did not pass it. Mend each of these. If one is mistaken, make that plain in the code or its tests, since the next reviewer sees nothing else.\n\n${list(items)}`;
    case 'no-result':
      return `The last session's answer ${detail ? 'has a result that cannot be read' : 'has no result'}, so nothing could land. Look at where the work stands, finish it if need be, and answer as "How to answer" says.${output}`;
    default:
      return undefined;
  }
}
