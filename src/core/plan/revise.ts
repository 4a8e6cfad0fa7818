import type { Board } from '../board/board';
import { asPlanned, type Card } from '../board/card';
import { cardsOfPlan } from '../board/plans';
import { leftoversBeside } from './cards/merge';
import { type Clash, type Draft, type DraftCard, type DraftLink, type Lines, passagesOf } from './draft';
import { assign, type Assignment } from './revision/assign';
import { type Earlier, earlierOf, rangesOf } from './revision/earlier';
import { append, describe, pairUp } from './revision/likeness';
import { mergeLinks } from './revision/links';
import { type Passage, readLines } from './revision/passages';
import { hasAnotherSubject, hasSameSteps } from './revision/recognise';
import { trace, type Trace } from './revision/trace';
import { mergeWording, type Said, saidOf } from './revision/wording';

export interface ReviseOptions {
  /** The last text of each saved plan, by its id. */
  texts: ReadonlyMap<string, string | undefined>;
  /** Finds the steps of a text whose plan was saved before they were recorded. */
  stepsIn: (text: string) => Lines[];
  /** The person has said that this is a revision, even if it seems to be about something else. */
  insist?: boolean;
}

/** Merges a draft with the saved plan that it revises, if there is one. The result is the board as it will be. */
export function reviseDraft(board: Board, draft: Draft, { texts, stepsIn, insist }: ReviseOptions): Draft {
  const lines = readLines(draft.text);
  const alike = board.plans.toReversed().flatMap((plan) => {
    const cards = cardsOfPlan(board, plan.id);
    if (cards.length === 0) return [];
    const earlier = earlierOf(plan, cards, texts.get(plan.id), stepsIn);
    const traced = trace(earlier, lines, draft);
    if (earlier.text !== draft.text && !hasSameSteps(earlier.passages, traced)) return [];
    const unchanged = [...traced.found.values()].filter(({ changed }) => !changed).length;
    const share = (unchanged + traced.found.size) / (earlier.passages.length + traced.additions.length);
    return { earlier, traced, share, other: hasAnotherSubject(earlier.lines, earlier.passages, lines) };
  });
  const [best] = alike.sort((a, b) => Number(a.other) - Number(b.other) || b.share - a.share);
  if (!best) return draft;
  if (insist || !best.other) return merge(board, draft, best.earlier, best.traced);
  const { plan, cards } = best.earlier;
  return { ...draft, resembles: { planId: plan.id, title: plan.title, ids: cards.map(({ id }) => id) } };
}

function merge(board: Board, draft: Draft, earlier: Earlier, traced: Trace): Draft {
  const { plan } = earlier;
  const assignment = assign(draft, earlier, traced);
  const said = whatIsSaid(draft, earlier, traced, assignment);
  const isLost = (card: Card): boolean =>
    !said.has(card.id) && card.status === 'open' && rangesOf(card).length > 0;
  const clashes: Clash[] = [];
  const cards = assignment.added.map((card) => ({ ...card }));
  for (const card of earlier.cards) {
    const contested = isLost(card) && isReworded(card);
    const now = contested
      ? { ranges: [], changed: false, retitled: false, ticked: false }
      : said.get(card.id);
    if (!now) continue;
    const { merged, clashes: own } = mergeWording(card, now, !!plan.planner && !draft.planner);
    if (earlier.text === draft.text && card.origin.kind === 'plan' && card.origin.lines && !card.dropped)
      Object.assign(merged, { lines: card.origin.lines, passages: card.passages });
    cards.push(merged);
    clashes.push(...own);
    if (contested)
      clashes.push({
        key: card.id,
        field: 'removed',
        mine: card.title,
        plan: '',
        chosen: 'mine',
        card: merged,
      });
  }
  cards.sort((a, b) => a.lines[0] - b.lines[0]);

  const shown = new Set(cards.map(({ key }) => key));
  const offline = !plan.planner && !draft.planner;
  const isNew = new Set(assignment.added.map(({ key }) => key));
  const isNews = (id: string, { key, evidence }: DraftLink): boolean =>
    isNew.has(key) ||
    !!said.get(id)?.changed ||
    (traced.contextGained && evidence !== '' && !earlier.text.includes(evidence));
  const reopened = new Set(earlier.cards.filter(({ dropped }) => dropped).map(({ id }) => id));
  const returning = assignment.changedDrops.map((card) => ({ ...card, key: `${card.key}!` }));
  const problems = mergeLinks(board, [...cards, ...returning], assignment, {
    leaving: new Set(
      earlier.cards
        .filter(isLost)
        .map(({ id }) => id)
        .filter((id) => !shown.has(id)),
    ),
    // A step that is back takes its place in the order again, even if that is only inferred.
    mayGain: (id, link) => reopened.has(link.key) || ((!link.inferred || !!link.reason) && isNews(id, link)),
    mayLose: (id) =>
      !!plan.planner === !!draft.planner &&
      said.has(id) &&
      (!!said.get(id)?.changed || (offline && traced.contextLost && plan.digest !== undefined)),
  });
  for (const card of returning)
    clashes.push({ key: card.key, field: 'dropped', mine: '', plan: card.title, chosen: 'mine', card });
  for (const problem of draft.problems)
    problems.push({ ...problem, key: assignment.heirs.get(problem.key)?.[0] ?? '' });

  // A planner words the context differently each time too, so it is kept unless its own lines have changed.
  const sameContext = !traced.contextGained && !traced.contextLost;
  const keeps = earlier.text === draft.text || (sameContext && !offline);
  const retitled = [...said.values()].filter((each) => each.retitled).length;
  return {
    ...draft,
    title: keeps ? plan.title : draft.title,
    invariants: keeps ? plan.invariants : draft.invariants,
    context: keeps ? (plan.context ?? draft.context) : (draft.context ?? plan.context),
    cards,
    leftovers: leftoversBeside(draft, cards),
    problems: problems.filter(({ key }) => shown.has(key)),
    dropped: [...traced.found.values()].flatMap(({ passage, ranges }) =>
      passage.owners.length > 0 ? [] : ranges,
    ),
    revision: {
      planId: plan.id,
      title: plan.title,
      digest: plan.digest,
      open: earlier.cards
        .filter((card) => card.status === 'open' && (shown.has(card.id) || rangesOf(card).length > 0))
        .map(({ id, title }) => ({ id, title })),
      clashes,
      doubtful: retitled > 1 && retitled > said.size / 2,
    },
  };
}

const isReworded = ({ planned, title, body, doneWhen }: Card): boolean =>
  !!planned &&
  [title, body, ...doneWhen].join('\n') !== [planned.title, planned.body, ...planned.doneWhen].join('\n');

/** What the new text says of each saved card that it still has. */
function whatIsSaid(
  draft: Draft,
  earlier: Earlier,
  traced: Trace,
  assignment: Assignment,
): Map<string, Said> {
  const { extras, sources, heirs } = assignment;
  const ownStep = new Map(earlier.claims.map(({ id, ranges }) => [id, ranges[0]?.[0]]));
  const passages = new Map<string, Passage[]>();
  for (const own of [true, false])
    for (const passage of earlier.passages)
      for (const id of passage.owners)
        if ((ownStep.get(id) === passage.head.number) === own) append(passages, id, passage);

  const said = new Map<string, Said>();
  const byPlanner = !!(earlier.plan.planner ?? draft.planner);
  for (const [id, own] of passages) {
    const now = saidOf(own, traced.found, extras.get(id) ?? [], sources.get(id) ?? [], byPlanner);
    if (now) said.set(id, now);
  }

  // A step that an earlier revision removed has no passage to be known by, so it is known by its card's words.
  const absent = earlier.cards.filter(({ id }) => !said.has(id));
  const returned = pairUp(
    new Map(absent.map((card) => [card.id, describe(asPlanned(card).title, asPlanned(card).body)])),
    new Map(absent.length > 0 ? assignment.added.map((card) => [card, describe(card.title, card.body)]) : []),
  );
  const idOfKey = new Map<string, string>();
  for (const [id, piece] of returned) {
    said.set(id, {
      ranges: passagesOf(piece),
      changed: true,
      retitled: true,
      ticked: piece.done,
      drafted: piece,
    });
    sources.set(id, [{ piece, alone: true }]);
    idOfKey.set(piece.key, id);
  }
  assignment.added = assignment.added.filter(({ key }: DraftCard) => !idOfKey.has(key));
  for (const [key, names] of heirs)
    heirs.set(
      key,
      names.map((name) => idOfKey.get(name) ?? name),
    );
  return said;
}
