import { type Board, cardsById } from '../../board/board';
import { asPlanned, type Card } from '../../board/card';
import { partsOf } from '../../board/parts';
import { ancestorsOf, MOST_PREREQUISITES } from '../../board/prerequisites';
import type { DraftCard, DraftLink, DraftProblem } from '../draft';
import type { Assignment } from './assign';

export interface LinkRules {
  /** Ids of the cards that this revision archives. */
  leaving: ReadonlySet<string>;
  /** Whether the text's word on a saved card's prerequisite is news, and not just another reading of the same words. */
  mayGain: (id: string, link: DraftLink) => boolean;
  mayLose: (id: string) => boolean;
}

/** Gives `cards` their links, in place, and returns those of the plan's that the board could not take. */
export function mergeLinks(
  board: Board,
  cards: DraftCard[],
  { pieces, heirs, sources }: Assignment,
  rules: LinkRules,
): DraftProblem[] {
  const byId = cardsById(board);
  const parts = partsOf(board);
  const shown = new Set(cards.map(({ key }) => key));
  const nodes = new Map<string, { id: string; after: readonly string[] }>(byId);
  const problems: DraftProblem[] = [];
  const linkOf = (card: Card, key: string): DraftLink => ({
    key,
    inferred: card.inferred.includes(key),
    evidence: '',
    reason: card.reasons?.[key],
  });

  /** Replaces links, again and again, with those that `beyond` gives for them. */
  function follow(links: DraftLink[], beyond: (key: string) => readonly string[] | undefined): DraftLink[] {
    const all = new Map(links.map((link) => [link.key, link]));
    const ends: DraftLink[] = [];
    for (const link of all.values()) {
      const next = beyond(link.key);
      if (!next) ends.push(link);
      for (const key of next ?? []) if (!all.has(key)) all.set(key, { ...link, key });
    }
    return ends;
  }
  // What waited for a step that is gone waits for what that step waited for.
  const pastDropped = (key: string): string[] | undefined =>
    heirs.get(key)?.length === 0 ? pieces.get(key)?.links.map((link) => link.key) : undefined;
  const pastLeaving = (id: string): string[] | undefined =>
    rules.leaving.has(id) ? byId.get(id)?.after : undefined;
  const planned = (links: DraftLink[], own: string): DraftLink[] =>
    follow(
      follow(links, pastDropped).flatMap((link) =>
        (heirs.get(link.key) ?? []).map((key) => ({ ...link, key })),
      ),
      (id) => parts.get(id),
    ).filter(({ key }) => key !== own);

  const merges = cards.map((card) => {
    const saved = byId.get(card.saved?.id ?? '');
    const links = new Map<string, DraftLink>();
    if (!saved) {
      nodes.set(card.key, { id: card.key, after: [] });
      return { card, links, gains: planned(card.links, card.key) };
    }
    const said = planned(sources.get(saved.id)?.flatMap(({ piece }) => piece.links) ?? [], saved.id);
    const saidOf = new Map(said.map((link) => [link.key, link]));
    const base = asPlanned(saved).after;
    const fixed = saved.status === 'running' || saved.status === 'done';
    // A reference to a step that is gone has to go too, so losing it does not say that the card needs nothing.
    const redirected = said.some(({ key, inferred }) => !inferred && !base.includes(key));
    const isLost = (id: string): boolean =>
      !fixed &&
      (redirected || !rules.leaving.has(id)) &&
      rules.mayLose(saved.id) &&
      base.includes(id) &&
      !saved.inferred.includes(id) &&
      !saidOf.has(id);
    const own = saved.after.filter((id) => !isLost(id)).map((id) => linkOf(saved, id));
    for (const link of follow(own, fixed ? () => undefined : pastLeaving).slice(0, MOST_PREREQUISITES))
      links.set(link.key, { ...link, evidence: link.inferred ? '' : (saidOf.get(link.key)?.evidence ?? '') });
    const gains = said.filter((link) => !fixed && !base.includes(link.key) && rules.mayGain(saved.id, link));
    const moved = [...links.keys()].filter((id) => !saved.after.includes(id));
    const after = [
      ...base.filter((id) => !isLost(id) && !pastLeaving(id)),
      ...moved,
      ...gains.map(({ key }) => key),
    ];
    if (card.planned && !fixed) card.planned = { ...card.planned, after: [...new Set(after)] };
    nodes.set(card.key, { id: card.key, after: [...links.keys()] });
    return { card, links, gains };
  });

  // The saved links are all in place first, so in a cycle it is the plan's new link that gives way.
  const awaited = new Set([...nodes.values()].flatMap(({ after }) => after));
  for (const { card, links, gains } of merges) {
    for (const link of gains.filter(({ key }) => !links.has(key))) {
      const prerequisite = nodes.get(link.key);
      const loops =
        prerequisite &&
        awaited.has(card.key) &&
        ancestorsOf(prerequisite, nodes).some(({ id }) => id === card.key);
      if (!loops && (links.has(link.key) || links.size < MOST_PREREQUISITES)) {
        links.set(link.key, link);
        awaited.add(link.key);
      } else if (!loops || !link.inferred)
        problems.push({
          kind: loops ? 'cycle' : 'too-many-prerequisites',
          key: card.key,
          evidence: link.evidence,
        });
    }
    nodes.set(card.key, { id: card.key, after: [...links.keys()] });
    card.links = [...links.values()].filter(({ key }) => shown.has(key));
    card.outside = [...links.keys()].filter((key) => !shown.has(key));
  }
  return problems;
}
