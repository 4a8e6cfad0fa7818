import type { Plan } from '../../board/board';
import { asPlanned, type Card } from '../../board/card';
import { linesOf } from '../cards/leftovers';
import type { Lines } from '../draft';
import { digestOf } from './digest';
import { type Claim, type Line, type Passage, passagesIn, readLines } from './passages';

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
  const { text, claims } = intact
    ? {
        text: saved,
        claims: cards.map((card) => ({ id: card.id, ranges: rangesOf(card), loose: !card.passages })),
      }
    : textFromCards(cards);
  const lines = readLines(text);
  const steps = intact ? (plan.steps ?? stepsIn(text)) : [];
  return { plan, cards, text, claims, lines, ...passagesIn(lines, claims, steps) };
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
