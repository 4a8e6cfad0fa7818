import * as z from 'zod';
import { Board, FORMAT } from '../core/board/board';
import { Card } from '../core/board/card';
import { refuse } from '../core/refusal';
import { Proposal } from '../core/run/run';
import { stored } from '../core/stored';
import { migrated } from './migrate';

/** The number is the revision that first named the file. */
export const HISTORY_NAME = /^history-(\d+)-\w+\.json$/;

/** A board without the cards of its history. For each of its own cards, `places` says how many of those go before it. */
const BoardFile = Board.extend({
  history: stored({ file: z.string().regex(HISTORY_NAME), places: z.array(z.number()) }).optional(),
});
export type BoardFile = z.infer<typeof BoardFile>;
const Cards = z.array(Card);

/** Compiling a schema costs about as much as checking this many characters without it. */
const WORTH_COMPILING = 1_000_000;
const compiled = new Map<z.ZodType, z.ZodType>();
let checked = 0;
/** A change often reads the very board that its process has just read. */
let lastWhole: string | undefined;

/** Validating is several times quicker than parsing, which copies every object of a large board. */
function hasShape(shape: z.ZodType, json: unknown, length: number): boolean {
  checked += length;
  if (checked > WORTH_COMPILING && !compiled.has(shape)) compiled.set(shape, z.compile(shape));
  return z.validate(compiled.get(shape) ?? shape, json, { jitless: true });
}

/** A file that is not a whole board is refused, and the caller leaves it as it is. */
export function parseBoard(text: string, file: string): BoardFile {
  const json = parseJson(text, file);
  if (text === lastWhole || hasShape(BoardFile, json, text.length)) {
    lastWhole = text;
    fillDefaults((json as BoardFile).cards);
    return json as BoardFile;
  }
  const format = z.object({ format: z.number() }).safeParse(json).data?.format ?? FORMAT;
  if (format > FORMAT) refuse({ kind: 'store-newer', file, format });
  return parseShape(BoardFile, migrated(json), file);
}

export function parseHistory(text: string, file: string): Card[] {
  const json = parseJson(text, file);
  if (!hasShape(Cards, json, text.length)) return parseShape(Cards, json, file);
  fillDefaults(json as Card[]);
  return json as Card[];
}

/** Returns the cards' ids. None may be there twice, or be among `others`. */
export function requireUniqueIds(cards: Card[], file: string, others?: ReadonlySet<string>): Set<string> {
  const ids = new Set<string>();
  const duplicate = cards.find(({ id }) => others?.has(id) || ids.size === ids.add(id).size);
  return duplicate
    ? refuse({ kind: 'store-corrupt', file, detail: `two cards have the id ${duplicate.id}` })
    : ids;
}

/** Only parsing fills in defaults, and only a proposal has any. */
function fillDefaults(cards: Card[]): void {
  for (const card of cards) card.proposal &&= Proposal.parse(card.proposal);
}

function parseJson(text: string, file: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    return refuse({ kind: 'store-corrupt', file, detail: (error as Error).message });
  }
}

function parseShape<T>(shape: z.ZodType<T>, json: unknown, file: string): T {
  const result = shape.safeParse(json);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  return refuse({ kind: 'store-corrupt', file, detail: `${issue?.path.join('.')}: ${issue?.message}` });
}
