import { refuse } from '../refusal';
import { draftCard, type Suggest } from './cards/card';
import { subStepsOf, workOf } from './cards/details';
import type { Draft } from './draft';
import { Graph } from './prerequisites/graph';
import { invariantsOf } from './cards/invariants';
import { leftoversOf, linesOf } from './cards/leftovers';
import { findTasks } from './tasks/level';
import { clip, MAX_PLAN_LENGTH, MAX_PLAN_LINES, MAX_TASKS, MAX_TITLE } from './limits';
import { mergeCards } from './cards/merge';
import type { Block } from './outline/block';
import { unwrapped } from './outline/fences';
import { cleanLines } from './outline/lines';
import { outlineOf } from './outline/outline';
import { withoutCodes } from './outline/terminal';
import { linkCards, sourceOf } from './prerequisites/link';
import { withoutOrderNotes } from './prerequisites/notes';
import { smallStepRuns } from './cards/small-steps';

export interface SplitOptions {
  /** Leaves small steps as cards of their own. */
  keepSteps?: boolean;
  suggest: Suggest;
}

interface Reading {
  lines: string[];
  root: Block;
  tasks: Block[];
  score: number;
}

function readingOf(lines: string[]): Reading {
  const root = outlineOf(lines);
  return { lines, root, ...findTasks(root) };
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
export function splitPlan(pasted: string, { keepSteps, suggest }: SplitOptions): Draft {
  if (pasted.length > MAX_PLAN_LENGTH) refuse({ kind: 'plan-too-large', limit: MAX_PLAN_LENGTH });
  const text = withoutCodes(pasted);
  if (linesOf(text).length > MAX_PLAN_LINES) refuse({ kind: 'plan-too-many-lines', limit: MAX_PLAN_LINES });
  const reading = read(text);
  const { lines, root, tasks } = reading;
  if (tasks.length === 0) refuse({ kind: 'no-tasks' });
  if (tasks.length > MAX_TASKS) refuse({ kind: 'plan-too-many-tasks', limit: MAX_TASKS });

  const source = sourceOf(root, tasks);
  const wording = withoutOrderNotes(lines, source);
  const cards = tasks.map((task, place) => {
    const steps = subStepsOf(task)
      .filter((step) => !wording.omitted.has(step))
      .map((step) => workOf(step, wording));
    return draftCard(place, workOf(task, wording), steps, suggest);
  });
  const graph = new Graph(cards.map((card) => card.key));
  const fixed = linkCards(source, cards, graph);
  const draft: Draft = {
    title: titleOf(reading) || (cards[0]?.title ?? ''),
    text,
    cards: graph.apply(cards),
    invariants: invariantsOf(root, tasks),
    leftovers: leftoversOf(
      text,
      cards.map((card) => card.lines),
    ),
    problems: graph.problems,
  };
  const runs = keepSteps ? [] : smallStepRuns(draft.cards, tasks, fixed);
  return runs.length > 0 ? mergeCards(draft, runs) : draft;
}
