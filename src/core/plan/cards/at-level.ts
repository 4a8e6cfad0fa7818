import type { DraftCard, DraftProblem, DraftStep } from '../draft';
import { ancestors, groupBy, type Block } from '../outline/block';
import { Graph, graphOf } from '../prerequisites/graph';
import { linkCards, sourceOf } from '../prerequisites/link';
import { withoutOrderNotes, type Wording } from '../prerequisites/notes';
import type { Level } from '../tasks/levels';
import { draftCard, type Suggest } from './card';
import { subStepsOf, workOf } from './details';

interface Linked {
  cards: DraftCard[];
  problems: DraftProblem[];
  /** The positions of the cards whose prerequisites the plan states. */
  fixed: Set<number>;
}

/** Gives each block the nearest of `holders` that it is, or stands under. */
function holderAmong(holders: Block[]): (block: Block) => Block | undefined {
  const all = new Set(holders);
  return (block) => [block, ...ancestors(block)].find((outer) => all.has(outer));
}

/** A sub-step quotes what its task says besides its steps, and the last one takes on the task's conditions. */
function dividedWork({ tasks, wholes = [] }: Level, wording: Wording): DraftStep[] {
  return [...groupBy(tasks, holderAmong(wholes))].flatMap(([whole, steps]) => {
    const parts = steps.map((step) => workOf(step, wording));
    if (!whole || whole === steps[0]) return parts;
    const shared = workOf(whole, wording, steps);
    const quote = `${shared.title}\n${shared.body}`.trim().replace(/^/gm, '> ');
    return parts.map((part, place) => ({
      ...part,
      body: `${part.body}\n\n${quote}`.trimStart(),
      doneWhen: place === parts.length - 1 ? [...part.doneWhen, ...shared.doneWhen] : part.doneWhen,
      done: part.done || shared.done,
    }));
  });
}

/** A group waits for another if one of its tasks does. */
function gathered(level: Level, parts: Linked, wording: Wording, suggest: Suggest): Linked {
  const groupOf = holderAmong(level.tasks);
  const groups = new Map(level.parts?.map((part, place) => [parts.cards[place]?.key, groupOf(part)]));
  const keys = new Map(level.tasks.map((group, place) => [group as Block | undefined, String(place + 1)]));
  const lifted = <Keyed extends { key: string }>(one: Keyed): Keyed => ({
    ...one,
    key: keys.get(groups.get(one.key)) ?? one.key,
  });
  const members = groupBy(parts.cards, ({ key }) => groups.get(key));
  const cards = level.tasks.map((group, place): DraftCard => {
    const own = members.get(group) ?? [];
    const steps =
      own.length > 1
        ? own.map(({ title, body, doneWhen, done, lines }) => ({ title, body, doneWhen, done, lines }))
        : (own[0]?.steps ?? []);
    const work = { ...workOf(group, wording), done: own.every(({ done }) => done) };
    const card = draftCard(place, work, steps, suggest);
    const links = own.flatMap((part) => part.links.map(lifted)).filter(({ key }) => key !== card.key);
    return { ...card, links };
  });
  const graph = graphOf(cards);
  return {
    cards: graph.apply(cards),
    problems: [...parts.problems.map(lifted), ...graph.problems],
    fixed: new Set(),
  };
}

/** Makes and links the cards of one level. */
export function cardsAt(level: Level, root: Block, lines: string[], suggest: Suggest): Linked {
  const tasks = level.parts ?? level.tasks;
  const source = sourceOf(root, tasks);
  const wording = withoutOrderNotes(lines, source);
  const cards = dividedWork({ ...level, tasks }, wording).map((work, place) => {
    const steps = subStepsOf(tasks[place] as Block)
      .filter((step) => !wording.omitted.has(step))
      .map((step) => workOf(step, wording));
    return draftCard(place, work, steps, suggest);
  });
  const graph = new Graph(cards.map((card) => card.key));
  const fixed = linkCards(source, cards, graph);
  const linked = { cards: graph.apply(cards), problems: graph.problems, fixed };
  return level.parts ? gathered(level, linked, wording, suggest) : linked;
}
