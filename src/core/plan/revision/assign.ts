import { isMerged } from '../cards/merge';
import { withSteps } from '../cards/steps';
import { type Draft, type DraftCard, type Lines, numbersIn, passagesOf } from '../draft';
import type { Earlier } from './earlier';
import { append } from './likeness';
import type { Addition, Found, Trace } from './trace';

/** What the new draft's cards come to, given who owns each line of the new text. */
export interface Assignment {
  /** The draft's cards, split where one holds the steps of several saved cards. */
  pieces: Map<string, DraftCard>;
  /** For each piece, the ids of the saved cards and the keys of the new ones that do its work. */
  heirs: Map<string, string[]>;
  /** For each saved card, the pieces that have its text. `alone` is false if a piece has other work too. */
  sources: Map<string, { piece: DraftCard; alone: boolean }[]>;
  /** For each saved card, new text that belongs to it but stands apart from its passages. */
  extras: Map<string, Addition[]>;
  added: DraftCard[];
  /** Steps that the person dropped, and that the plan has changed since. */
  changedDrops: DraftCard[];
}

export const rangeOf = ({ head, rest }: Addition): Lines => [head.number, (rest.at(-1) ?? head).number];

export function assign(draft: Draft, earlier: Earlier, { found, additions }: Trace): Assignment {
  const foundAt = new Map<number, Found>();
  for (const each of found.values())
    for (const { number } of [each.head, ...each.rest]) foundAt.set(number, each);
  const additionAt = new Map(additions.map((addition) => [addition.head.number, addition]));
  const shapeAt = new Map(earlier.lines.map(({ number, shape }) => [number, shape]));
  const stepShape = new Map(earlier.claims.map(({ id, ranges }) => [id, shapeAt.get(ranges[0]?.[0] ?? 0)]));

  function contentsOf(card: DraftCard): { owners: string[]; dropped: Found[]; fresh: Addition[] } {
    const numbers = [...new Set(numbersIn(passagesOf(card)))];
    const known = [...new Set(numbers.flatMap((number) => foundAt.get(number) ?? []))];
    return {
      owners: [...new Set(known.flatMap(({ passage }) => passage.owners))],
      dropped: known.filter(({ passage }) => passage.owners.length === 0),
      fresh: numbers.flatMap((number) => additionAt.get(number) ?? []),
    };
  }

  const pieces = withSteps(draft, (card) => {
    const { owners, dropped, fresh } = contentsOf(card);
    const known = owners.length + dropped.length;
    return known > 1 || (known === 1 && fresh.length > 0 && isMerged(card));
  });
  const result: Assignment = {
    pieces: new Map(pieces.map((piece) => [piece.key, piece])),
    heirs: new Map(),
    sources: new Map(),
    extras: new Map(),
    added: [],
    changedDrops: [],
  };
  const contents = pieces.map((piece) => ({ piece, ...contentsOf(piece) }));
  const isNew = ({ owners, dropped, fresh }: (typeof contents)[number]): boolean =>
    owners.length + dropped.length === 0 && fresh.length > 0;
  const placed = new Set(contents.filter(isNew).flatMap(({ fresh }) => fresh));

  for (const each of contents) {
    const { piece, owners, dropped, fresh } = each;
    const [owner] = owners;
    const cards = isNew(each) ? [piece] : [];
    for (const addition of fresh.filter((one) => !placed.has(one))) {
      placed.add(addition);
      // A planner may fold a new step into an old card. It is written like that card's step, and a detail is not.
      if (owner !== undefined && addition.head.shape !== stepShape.get(owner))
        append(result.extras, owner, addition);
      else cards.push(cardFrom(addition, piece));
    }
    result.added.push(...cards);
    result.heirs.set(piece.key, [...owners, ...cards.map(({ key }) => key)]);
    const alone = owners.length + dropped.length + cards.length === 1;
    for (const id of owners) append(result.sources, id, { piece, alone });
    if (owners.length + cards.length === 0 && dropped.some(({ changed }) => changed))
      result.changedDrops.push(piece);
  }
  return result;
}

/** The new step in the text's own words. It waits for what the card that held it waits for, and for that card. */
function cardFrom(addition: Addition, piece: DraftCard): DraftCard {
  const { head, rest } = addition;
  return {
    key: `${piece.key}+${head.number}`,
    title: head.content.slice(0, 200) || piece.title,
    body: (head.content.length > 200 ? [head, ...rest] : rest).map(({ raw }) => raw.trim()).join('\n'),
    doneWhen: [],
    done: head.ticked,
    lines: rangeOf(addition),
    links: [...piece.links, { key: piece.key, inferred: true, evidence: '' }],
    steps: [],
    flags: [],
    workflow: piece.workflow,
    workflowReason: piece.workflowReason,
  };
}
