import { type Draft, type DraftCard, type Lines, numbersIn, passagesOf } from '../draft';
import { inferredLink } from '../prerequisites/graph';
import { linesOf } from './leftovers';
import { isMerged } from './merge';

/** The draft's cards, with each chosen one replaced by its steps. What waited for it waits for the last of them. */
export function withSteps(draft: Draft, chosen: (card: DraftCard) => boolean): DraftCard[] {
  const lines = linesOf(draft.text);
  const groups = draft.cards.map((card) =>
    card.steps.length > 1 && chosen(card) ? partsOf(card, lines) : [card],
  );
  const lastKeys = new Map(groups.map((parts) => [parts[0]?.key, parts.at(-1)?.key]));
  const lastOf = (key: string): string => lastKeys.get(key) ?? key;
  return groups.flatMap((parts) =>
    parts.map((card, index) => ({
      ...card,
      links: index > 0 ? card.links : card.links.map((link) => ({ ...link, key: lastOf(link.key) })),
      ...(card.planned && { planned: { ...card.planned, after: card.planned.after.map(lastOf) } }),
    })),
  );
}

/** The steps run one after another. The last one takes the card's done-when conditions, and the text around the steps. */
function partsOf(card: DraftCard, text: string[]): DraftCard[] {
  const keyAt = (index: number): string =>
    index === 0 ? card.key : `${card.key}.${card.steps[index]?.lines[0]}.${index}`;
  const last = card.steps.length - 1;
  const around = linesAround(card).filter((line) => text[line - 1]?.trim());
  const context = isMerged(card) ? '' : contextOf(card, around, text);
  const inherited = isMerged(card)
    ? card.doneWhen.filter((condition) => !card.steps.some(({ doneWhen }) => doneWhen.includes(condition)))
    : card.doneWhen;
  return card.steps.map((step, index) => {
    const body = [step.body, context].filter(Boolean).join('\n\n');
    const doneWhen = index === last ? [...new Set([...step.doneWhen, ...inherited])] : step.doneWhen;
    const first = index === 0;
    return {
      ...card,
      ...step,
      key: keyAt(index),
      body,
      doneWhen,
      done: step.done || card.done,
      passages: index === last && around.length > 0 ? [step.lines, ...rangesOf(around)] : undefined,
      links: first ? card.links : [inferredLink(keyAt(index - 1))],
      steps: [],
      flags: [],
      saved: first ? card.saved : undefined,
      outside: first ? card.outside : undefined,
      planned:
        first && card.planned ? { title: step.title, body, doneWhen, after: card.planned.after } : undefined,
      takesOver:
        index < last ? undefined : card.saved ? [card.saved.id, ...(card.takesOver ?? [])] : card.takesOver,
    };
  });
}

/** The card's lines that are in none of its steps. */
function linesAround(card: DraftCard): number[] {
  const inSteps = new Set(numbersIn(card.steps.map(({ lines }) => lines)));
  return numbersIn(passagesOf(card)).filter((line) => !inSteps.has(line));
}

function rangesOf(numbers: number[]): Lines[] {
  const ranges: Lines[] = [];
  for (const number of numbers) {
    const open = ranges.at(-1);
    if (open?.[1] === number - 1) open[1] = number;
    else ranges.push([number, number]);
  }
  return ranges;
}

/** Quotes the card's title and the text outside its steps, because a step alone may not say what it belongs to. */
function contextOf(card: DraftCard, around: number[], text: string[]): string {
  const shared = around
    .filter((line) => line !== card.lines[0])
    .map((line) => text[line - 1]?.trim() ?? '')
    .filter((line) => !card.doneWhen.some((condition) => line.endsWith(condition)));
  return [card.title, ...shared].map((line) => `> ${line}`).join('\n');
}
