import { refuse } from '../refusal';
import { draftCard, type Suggest } from './card';
import { subStepsOf, workOf } from './details';
import type { Draft } from './draft';
import { Graph, inferredLink } from './graph';
import { leftoversOf } from './leftovers';
import { findTasks } from './level';
import { MAX_PLAN_LENGTH, MAX_TASKS } from './limits';
import { cleanLines } from './outline/lines';
import { outlineOf } from './outline/outline';

export interface SplitOptions {
  /** Leaves small steps as cards of their own. */
  keepSteps?: boolean;
  suggest: Suggest;
}

export function splitPlan(text: string, { suggest }: SplitOptions): Draft {
  if (text.length > MAX_PLAN_LENGTH) refuse({ kind: 'plan-too-large', limit: MAX_PLAN_LENGTH });
  const lines = cleanLines(text);
  const root = outlineOf(lines);
  const { tasks } = findTasks(root);
  if (tasks.length === 0) refuse({ kind: 'no-tasks' });
  if (tasks.length > MAX_TASKS) refuse({ kind: 'plan-too-many-tasks', limit: MAX_TASKS });
  const cards = tasks.map((task, place) =>
    draftCard(
      place,
      workOf(task, lines),
      subStepsOf(task).map((step) => workOf(step, lines)),
      suggest,
    ),
  );
  const graph = new Graph(cards.map((card) => card.key));
  cards.forEach((card, place) => place > 0 && graph.link(card.key, inferredLink(String(place))));
  return {
    title: root.children.find((block) => block.kind === 'heading')?.title ?? cards[0]?.title ?? '',
    text,
    cards: graph.apply(cards),
    invariants: [],
    leftovers: leftoversOf(
      text,
      cards.map((card) => card.lines),
    ),
    problems: graph.problems,
  };
}
