import { type Draft, type DraftCard, type DraftStep, type Lines, passagesOf, wordingOf } from '../draft';
import { graphOf } from '../prerequisites/graph';
import { leftoversOf } from './leftovers';
import { clip, COMFORTABLE_TITLE, MAX_TITLE } from '../limits';

export const isMerged = (card: DraftCard): boolean => card.flags.some((flag) => flag.kind === 'merged');

const stepsOf = (card: DraftCard): DraftStep[] => {
  const { title, body, doneWhen, done, lines } = card;
  return isMerged(card) ? card.steps : [{ title, body, doneWhen, done, lines }];
};

const listed = (step: DraftStep): string =>
  `- ${step.done ? '[x] ' : ''}${step.title}\n${step.body.replace(/^(?=.)/gm, '  ')}`.trimEnd();

export interface Merger {
  cards: [DraftCard, ...DraftCard[]];
  title?: string;
}

/** If the person has edited any of the cards, what the text says of them is merged too. */
export function mergedCard({ cards, title }: Merger): DraftCard {
  const card = joined({ cards, title });
  if (!cards.some(({ planned }) => planned)) return card;
  const unedited = cards.map((each) => ({ ...each, ...each.planned })) as Merger['cards'];
  const after = cards.flatMap((each) => (each.planned ?? wordingOf(each)).after);
  return { ...card, planned: { ...wordingOf(joined({ cards: unedited, title })), after } };
}

const union = (lists: (string[] | undefined)[]): string[] | undefined =>
  lists.some(Boolean) ? [...new Set(lists.flatMap((list) => list ?? []))] : undefined;

function joined({ cards, title }: Merger): DraftCard {
  const steps = cards.flatMap(stepsOf);
  const titles = cards.map((card) => card.title).join(' + ');
  const shortened =
    titles.length > COMFORTABLE_TITLE
      ? `${clip(cards[0].title, COMFORTABLE_TITLE)} (+${cards.length - 1})`
      : titles;
  // An editing workflow is preferred, because it can also look things up while research cannot edit.
  const lead =
    cards.find((card) => card.workflow === 'build') ?? cards.find((card) => card.workflow !== 'research');
  return {
    ...(lead ?? cards[0]),
    key: cards[0].key,
    saved: cards[0].saved,
    passages: cards.flatMap(passagesOf),
    files: union(cards.map((card) => card.files)),
    outside: union(cards.map((card) => card.outside)),
    takesOver: union(
      cards.map((card) => (card.saved ? [card.saved.id, ...(card.takesOver ?? [])] : card.takesOver)),
    ),
    hold:
      cards.find(({ hold }) => hold === 'person')?.hold ??
      (cards.every(({ hold }) => hold) ? 'optional' : undefined),
    title: title ?? shortened,
    body: steps.map(listed).join('\n'),
    doneWhen: [...new Set(cards.flatMap((card) => card.doneWhen))],
    done: cards.every((card) => card.done),
    lines: [Math.min(...cards.map((card) => card.lines[0])), Math.max(...cards.map((card) => card.lines[1]))],
    links: cards.flatMap((card) => card.links),
    steps,
    flags: [{ kind: 'merged', evidence: clip(titles, MAX_TITLE) }],
  };
}

/** Replaces each merged group with one card, which has the first card's key and position and the links of all. */
export function mergedCards(cards: DraftCard[], mergers: Merger[]): DraftCard[] {
  const merged = new Map(mergers.map((merger) => [merger.cards[0].key, mergedCard(merger)]));
  const mergedKeyOf = mergedKeyLookup(mergers);
  return cards
    .filter((card) => mergedKeyOf(card.key) === card.key)
    .map((card) => merged.get(card.key) ?? card)
    .map((card) => ({
      ...card,
      links: card.links
        .map((link) => ({ ...link, key: mergedKeyOf(link.key) }))
        .filter((link) => link.key !== card.key),
      ...(card.planned && {
        planned: {
          ...card.planned,
          after: [...new Set(card.planned.after.map(mergedKeyOf))].filter((key) => key !== card.key),
        },
      }),
    }));
}

function mergedKeyLookup(mergers: Merger[]): (key: string) => string {
  const heirs = new Map(mergers.flatMap(({ cards }) => cards.map((card) => [card.key, cards[0].key])));
  return (key) => heirs.get(key) ?? key;
}

export function mergeCards(draft: Draft, mergers: Merger[]): Draft {
  const mergedKeyOf = mergedKeyLookup(mergers);
  const problems = draft.problems.map((problem) => ({ ...problem, key: mergedKeyOf(problem.key) }));
  return withCards({ ...draft, problems }, mergedCards(draft.cards, mergers));
}

/** Replaces the draft's cards, and recomputes their links and the leftovers. */
export function withCards(draft: Draft, cards: DraftCard[]): Draft {
  const graph = graphOf(cards);
  const keys = new Set(cards.map((card) => card.key));
  return {
    ...draft,
    cards: graph.apply(cards),
    leftovers: leftoversBeside(draft, cards),
    problems: [...draft.problems.filter((problem) => keys.has(problem.key)), ...graph.problems],
  };
}

/** A planner accounts for the context's lines, while the offline split only guesses at them and so shows them too. */
export const leftoversBeside = ({ text, planner, contextLines = [] }: Draft, cards: DraftCard[]): Lines[] =>
  leftoversOf(text, [...cards.flatMap(passagesOf), ...(planner ? contextLines : [])]);
