import { refuse } from '../refusal';
import { draftCard, type Suggest } from './cards/card';
import { leftoversOf } from './cards/leftovers';
import type { Draft, DraftCard, Lines } from './draft';
import { clip, MAX_TITLE } from './limits';
import { type Answer, type AnsweredCard, parseAnswer } from './planner/answer';
import { linesTold, withoutSteps } from './planner/context';
import { looseOriginOf, type Origin, originOf } from './planner/origin';
import { promptAgain } from './planner/prompt';
import { oneLine, overlap, Source } from './planner/source';
import { holdersOf, keepStatedLinks } from './planner/steps';
import { Graph } from './prerequisites/graph';

export interface Refinement {
  text: string;
  /** The offline split's cards for the same text, unmerged. */
  steps: DraftCard[];
  suggest: Suggest;
}

/** `faults` are worded for the planner. There are none if there is a draft. */
export interface Verdict {
  draft?: Draft;
  faults: string[];
}

/** Asks at most twice, and refuses if neither answer can be trusted. */
export async function refine(
  ask: (brief: string) => Promise<string>,
  prompt: string,
  refinement: Refinement,
): Promise<Draft> {
  const first = readRefinement(await ask(prompt), refinement);
  if (first.draft) return first.draft;
  const second = readRefinement(await ask(promptAgain(prompt, first.faults)), refinement);
  return second.draft ?? refuse({ kind: 'unusable-refinement' });
}

/** Checks a planner's reply against the text, and makes a draft of it. */
export function readRefinement(reply: string, { text, steps, suggest }: Refinement): Verdict {
  const answer = parseAnswer(reply);
  if (Array.isArray(answer)) return { faults: answer };
  const source = new Source(text);

  const isLoose = answer.cards.every((card) => !card.passages);
  const faults: string[] = [];
  const cards = answer.cards.flatMap((card, place) => {
    const origin = isLoose ? looseOriginOf(card, source, steps.length > 1) : originOf(card, source);
    if (typeof origin !== 'string') return cardOf(card, place, origin, suggest);
    faults.push(`The card "${titleOf(card)}" does not come from the text: ${origin}.`);
    return [];
  });
  if (faults.length > 0) return { faults };

  const context = withoutSteps(answer.context, cards);
  const invariants = answer.invariants.map(oneLine).filter(Boolean);
  const claimed = source.existing(answer.contextPassages);
  const contextLines = linesTold([answer.title, context, ...invariants].join('\n'), claimed, source);

  // The offline split also mistakes notes for steps. So the planner may set one aside, but the person is shown it.
  const held = holdersOf(steps, cards, isLoose);
  const cardless = held.filter(({ holders }) => holders.length === 0).map(({ step }) => step);
  const setAside = [...source.existing(answer.notWork), ...claimed];
  const dropped = cardless.filter(({ lines }) => !setAside.some((passage) => overlap(passage, lines)));
  // Without lines, a step in other words looks dropped. So such an answer fails only if it has none of the steps.
  const hasLines = answer.cards.some((card) => card.passages ?? card.lines);
  if (hasLines ? dropped.length > 0 : steps.length > 1 && dropped.length === steps.length)
    return { faults: dropped.map(wordDropped) };

  const graph = linksOf(answer, cards, source);
  keepStatedLinks(held, graph);
  const covered = [...cards.flatMap((card) => card.passages ?? [card.lines]), ...contextLines];
  const leftOut = [...leftoversOf(text, covered), ...cardless.map(({ lines }) => lines)];
  const draft: Draft = {
    title: titleOf(answer) || (cards[0]?.title ?? ''),
    text,
    cards: graph.apply(cards),
    invariants,
    leftovers: joined(text, leftOut),
    problems: graph.problems,
    ...(context && { context }),
    contextLines,
    contradictions: answer.contradictions
      .map((found) => ({ text: oneLine(found.text), passages: source.existing(found.passages) }))
      .filter((found) => found.text),
  };
  return { draft, faults: [] };
}

const titleOf = ({ title }: { title: string }): string => clip(oneLine(title), MAX_TITLE);

/** The rest of the rest is the same lines, in order and with no overlap. */
const joined = (text: string, passages: Lines[]): Lines[] => leftoversOf(text, leftoversOf(text, passages));

const nameOf = ({ title, lines }: DraftCard): string => `"${title}" (line ${lines[0]})`;

const wordDropped = (step: DraftCard): string =>
  `${nameOf(step)} is in no card. Give it one in its own words, or put its lines in "notWork" if it asks for no work.`;

function cardOf(card: AnsweredCard, place: number, { lines, passages }: Origin, suggest: Suggest): DraftCard {
  const { done, hold } = card;
  const doneWhen = card.doneWhen.map(oneLine).filter(Boolean);
  const files = [...new Set(card.files.map(oneLine).filter(Boolean))];
  return {
    ...draftCard(place, { title: titleOf(card), body: card.body.trim(), doneWhen, done, lines }, [], suggest),
    ...(passages.length > 1 && { passages }),
    ...(files.length > 0 && { files }),
    ...(hold && { hold }),
  };
}

/** A link counts as stated only if its quote really is in the text. */
function linksOf(answer: Answer, cards: DraftCard[], source: Source): Graph {
  const keyOf = new Map(answer.cards.map(({ id }, place) => [id, cards[place]?.key]));
  const graph = new Graph(cards.map((card) => card.key));
  cards.forEach(({ key }, place) => {
    for (const link of answer.cards[place]?.after ?? []) {
      const before = keyOf.get(link.id);
      const evidence = source.has(link.quote) ? oneLine(link.quote.replace(/[*`]/g, '')) : '';
      const reason = oneLine(link.reason);
      const shown = evidence || reason || link.id;
      if (before === undefined) graph.report({ kind: 'unknown-reference', key, evidence: shown });
      else if (before === key || graph.precedes(key, before))
        graph.report({ kind: 'cycle', key, evidence: shown });
      else graph.link(key, { key: before, inferred: evidence === '', evidence, ...(reason && { reason }) });
    }
  });
  return graph;
}
