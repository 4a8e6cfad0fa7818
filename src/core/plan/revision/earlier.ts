import type { Plan } from '../../board/board';
import { asPlanned, type Card } from '../../board/card';
import { linesOf } from '../cards/leftovers';
import type { Lines } from '../draft';
import { overlap } from '../planner/source';
import { digestOf } from './digest';
import { type Claim, type Line, type Passage, passagesIn, readLines } from './passages';
import { placeCards } from './unplaced';

/** A saved plan's last text, cut into the passages that its cards came from. */
export interface Earlier {
  plan: Plan;
  cards: Card[];
  text: string;
  claims: Claim[];
  lines: Line[];
  passages: Passage[];
  context: Line[];
}

export const rangesOf = ({ origin, passages, dropped }: Card): Lines[] =>
  dropped ? [] : (passages ?? (origin.kind === 'plan' && origin.lines ? [origin.lines] : []));

/** `stepsIn` finds the steps of a text whose plan was saved before they were recorded. */
export function earlierOf(
  plan: Plan,
  cards: Card[],
  saved: string | undefined,
  stepsIn: (text: string) => Lines[],
): Earlier {
  const intact = saved !== undefined && (plan.digest === undefined || plan.digest === digestOf(saved));
  const { text, claims, steps } = intact
    ? recorded(plan, cards, saved, stepsIn)
    : { ...textFromCards(cards), steps: [] };
  const lines = readLines(text);
  return { plan, cards, text, claims, lines, ...passagesIn(lines, claims, steps) };
}

function recorded(
  plan: Plan,
  cards: Card[],
  text: string,
  stepsIn: (text: string) => Lines[],
): Pick<Earlier, 'text' | 'claims'> & { steps: Lines[] } {
  // A card whose planner named no lines is saved as coming from the whole text. One such card may be a merger.
  const end = linesOf(text.trimEnd()).length;
  const isWhole = ([first, last]: Lines): boolean => first === 1 && last >= end;
  const whole = cards.filter((card) => rangesOf(card).some(isWhole));
  const unplaced = whole.length > 1 ? whole : [];
  const steps = (unplaced.length > 0 ? undefined : plan.steps) ?? stepsIn(text);
  const claimed = cards.flatMap(rangesOf).filter((range) => !isWhole(range));
  const free =
    unplaced.length > 0 ? steps.filter((step) => !claimed.some((range) => overlap(range, step))) : [];
  const placed = placeCards(unplaced, free, text);
  const claims = cards.map((card) => ({
    id: card.id,
    ranges: placed.get(card.id) ?? rangesOf(card),
    loose: !card.passages && !placed.has(card.id),
  }));
  return { text, claims, steps };
}

/** If the plan's file is lost or was edited, its cards are the best record of what it said. */
function textFromCards(cards: Card[]): Pick<Earlier, 'text' | 'claims'> {
  const lines: string[] = [];
  const claims = cards.map((card): Claim => {
    if (rangesOf(card).length === 0) return { id: card.id, ranges: [], loose: false };
    const { title, body } = asPlanned(card);
    const first = lines.length + 1;
    for (const line of linesOf(`${title}\n${body}`)) lines.push(line);
    return { id: card.id, ranges: [[first, lines.length]], loose: false };
  });
  return { text: lines.join('\n'), claims };
}
