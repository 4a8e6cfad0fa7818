import type { DraftCard, DraftStep, Lines } from './draft';
import { clip, MAX_TITLE } from './limits';

export const isMerged = (card: DraftCard): boolean => card.flags.some((flag) => flag.kind === 'merged');

const stepsOf = (card: DraftCard): DraftStep[] => {
  const { title, body, doneWhen, done, lines } = card;
  return isMerged(card) ? card.steps : [{ title, body, doneWhen, done, lines }];
};

/** The lines that a card's own words come from. A merged card may span lines that are not its own. */
export const ownLines = (card: DraftCard): Lines[] => stepsOf(card).map((step) => step.lines);

const listed = (step: DraftStep): string =>
  `- ${step.done ? '[x] ' : ''}${step.title}\n${step.body.replace(/^(?=.)/gm, '  ')}`.trimEnd();

export interface Merger {
  cards: [DraftCard, ...DraftCard[]];
  title?: string;
}

function mergedCard({ cards, title }: Merger): DraftCard {
  const steps = cards.flatMap(stepsOf);
  const titles = clip(cards.map((card) => card.title).join(' + '), MAX_TITLE);
  // A workflow that edits can also look things up; research could not make the edits.
  const lead =
    cards.find((card) => card.workflow === 'build') ?? cards.find((card) => card.workflow !== 'research');
  return {
    ...(lead ?? cards[0]),
    key: cards[0].key,
    title: title ?? titles,
    body: steps.map(listed).join('\n'),
    doneWhen: [...new Set(cards.flatMap((card) => card.doneWhen))],
    done: cards.every((card) => card.done),
    lines: [Math.min(...cards.map((card) => card.lines[0])), Math.max(...cards.map((card) => card.lines[1]))],
    links: cards.flatMap((card) => card.links),
    steps,
    flags: [{ kind: 'merged', evidence: titles }],
  };
}

/** Each merger becomes one card, which takes the key and place of its first card and the links of all. */
export function mergeCards(cards: DraftCard[], mergers: Merger[]): DraftCard[] {
  const merged = new Map(mergers.map((merger) => [merger.cards[0].key, mergedCard(merger)]));
  const heirs = new Map(mergers.flatMap(({ cards }) => cards.map((card) => [card.key, cards[0].key])));
  const heirOf = (key: string): string => heirs.get(key) ?? key;
  return cards
    .filter((card) => heirOf(card.key) === card.key)
    .map((card) => merged.get(card.key) ?? card)
    .map((card) => ({
      ...card,
      links: card.links
        .map((link) => ({ ...link, key: heirOf(link.key) }))
        .filter((link) => link.key !== card.key),
    }));
}
