import { type Board, cardsById } from '../board/board';
import type { Card } from '../board/card';
import { idsOf } from '../board/edits';
import { ancestorsOf } from '../board/prerequisites';
import { type Pull, pullOf } from '../board/pull';
import { refuse } from '../refusal';

/** Which cards go to which open pull request. Without one, they get a new one. */
export interface Choice {
  pull?: Pull;
  cards: Card[];
}

/** Cards go to the open pull request that has one of them, that one was made for, or that has a prerequisite. */
export function choosePull(board: Board, open: Pull[], cards: Card[]): Choice {
  const byId = cardsById(board);
  const holding = (card: Card): Pull | undefined => pullOf({ pulls: open }, card);
  const homes = new Map(
    cards.map((card) => [card, holding(card) ?? ancestorsOf(card, byId).map(holding).find(Boolean)]),
  );
  const touched = open.filter((pull) => [...homes.values()].includes(pull));
  if (touched.length < 2) return { pull: touched[0], cards };

  // With several, only the cards that have something to push decide.
  const groups = [...touched, undefined]
    .map((pull) => ({ pull, cards: cards.filter((card) => homes.get(card) === pull && hasNews(card, pull)) }))
    .filter((group) => group.cards.length > 0);
  if (groups.length > 1) refuse({ kind: 'several-pulls', groups: groups.map((each) => idsOf(each.cards)) });
  return groups[0] ?? { pull: touched.at(-1), cards: [] };
}

const hasNews = ({ runs }: Card, pull?: Pull): boolean =>
  runs.some(({ id, outcome, reverted, setAside }) =>
    pull?.runs.includes(id)
      ? reverted && !pull.undone?.includes(id)
      : outcome === 'landed' && !reverted && !setAside,
  );

/** A name that neither the remote nor an earlier pull request has. */
export function branchFor({ id }: Card, title: string, taken: ReadonlySet<string>): string {
  const words =
    title
      .normalize('NFKC')
      .toLowerCase()
      .match(/[a-z\d]+/g) ?? [];
  const name = `junro/pr/${[id, ...words.slice(0, 5)].join('-').slice(0, 50).replace(/-$/, '')}`;
  let branch = name;
  for (let number = 2; taken.has(branch); number++) branch = `${name}-${number}`;
  return branch;
}
