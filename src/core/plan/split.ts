import { refuse } from '../refusal';
import { cardsAt } from './cards/at-level';
import type { Suggest } from './cards/card';
import { contextOf } from './cards/context';
import type { Draft } from './draft';
import { invariantsOf } from './cards/invariants';
import { leftoversOf, linesOf } from './cards/leftovers';
import { taskLists, type TaskList } from './tasks/level';
import { examplesOf, levelsOf } from './tasks/levels';
import { clip, MAX_PLAN_LENGTH, MAX_PLAN_LINES, MAX_TASKS, MAX_TITLE } from './limits';
import { mergeCards } from './cards/merge';
import type { Block } from './outline/block';
import { unwrapped } from './outline/fences';
import { cleanLines } from './outline/lines';
import { outlineOf } from './outline/outline';
import { withoutCodes } from './outline/terminal';
import { smallStepRuns } from './cards/small-steps';

export interface SplitOptions {
  /** Leaves small steps as cards of their own. */
  keepSteps?: boolean;
  /** One of the draft's `levels`, counted from 1. Without it, the likeliest is taken. */
  level?: number;
  suggest: Suggest;
}

interface Reading extends TaskList {
  lines: string[];
  root: Block;
  others: TaskList[];
}

function readingOf(lines: string[]): Reading {
  const root = outlineOf(lines);
  const [best = { tasks: [], score: 0 }, ...others] = taskLists(root);
  return { lines, root, ...best, others };
}

/** A fence around most of the text may be the whole plan copied as code, so both readings are tried and the better wins. */
function read(text: string): Reading {
  const reading = readingOf(cleanLines(text));
  const inside = unwrapped(reading.lines, reading.tasks[0]?.line ?? Infinity);
  const other = inside && readingOf(inside);
  return other && other.score > reading.score ? other : reading;
}

function titleOf({ root, tasks }: Reading): string {
  const opening = root.children.filter((block) => block.line < (tasks[0]?.line ?? 0));
  const unmarked = opening.filter((block) => block.markers.length === 0);
  const isTitle = ({ kind, title }: Block): boolean =>
    kind === 'text' && title.length < 60 && !/[.:：]$|[。!！]/.test(title);
  const named =
    unmarked.find(({ kind, depth }) => kind === 'heading' && depth === 1) ?? unmarked.find(isTitle);
  const whole = opening.find(({ kind, end }) => kind === 'heading' && end >= (tasks.at(-1)?.line ?? 0));
  return clip(named?.title ?? whole?.text ?? '', MAX_TITLE);
}

/** Reads Markdown, or plain text that lost its Markdown, as cards with prerequisites. */
export function splitPlan(pasted: string, { keepSteps, level: chosen, suggest }: SplitOptions): Draft {
  if (pasted.length > MAX_PLAN_LENGTH) refuse({ kind: 'plan-too-large', limit: MAX_PLAN_LENGTH });
  const text = withoutCodes(pasted);
  if (linesOf(text).length > MAX_PLAN_LINES) refuse({ kind: 'plan-too-many-lines', limit: MAX_PLAN_LINES });
  const reading = read(text);
  const { lines, root, tasks } = reading;
  if (tasks.length === 0) refuse({ kind: 'no-tasks' });
  if (tasks.length > MAX_TASKS) refuse({ kind: 'plan-too-many-tasks', limit: MAX_TASKS });

  const levels = levelsOf(tasks, reading.others);
  const number = chosen ?? levels.findIndex((one) => one.tasks === tasks) + 1;
  const level = levels[number - 1] ?? refuse({ kind: 'unknown-level', level: number, levels: levels.length });
  const { cards, problems, fixed } = cardsAt(level, root, lines, suggest);
  const invariants = invariantsOf(root, level.wholes ?? level.tasks);
  const draft: Draft = {
    title: titleOf(reading) || (cards[0]?.title ?? ''),
    text,
    cards,
    invariants,
    leftovers: leftoversOf(
      text,
      cards.map((card) => card.lines),
    ),
    problems,
    // The first guess is work at every level, so choosing another list does not put it into every brief.
    ...contextOf(root, lines, [...new Set([...tasks, ...level.tasks, ...(level.parts ?? [])])], invariants),
    levels: levels.map((one) => ({ cards: one.tasks.length, examples: examplesOf(one) })),
    level: number,
  };
  // A person who picks another level has asked for exactly its cards.
  const runs = keepSteps || level.tasks !== tasks ? [] : smallStepRuns(cards, level.tasks, fixed);
  return runs.length > 0 ? mergeCards(draft, runs) : draft;
}
