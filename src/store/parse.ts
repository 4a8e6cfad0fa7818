import * as z from 'zod';
import { Board, FORMAT } from '../core/board/board';
import { refuse } from '../core/refusal';
import { Proposal } from '../core/run/run';
import { migrated } from './migrate';

let compiled: typeof Board | undefined;

/** Validating is several times quicker than parsing, which copies every object of a large board. */
function validBoard(json: unknown): Board | undefined {
  if (!z.validate((compiled ??= z.compile(Board)), json)) return undefined;
  const board = json as Board;
  // Only parsing fills in defaults, and only a proposal has any.
  for (const card of board.cards) card.proposal &&= Proposal.parse(card.proposal);
  return board;
}

/** A file that is not a whole board is refused, and the caller leaves it as it is. */
export function parseBoard(text: string, file: string): Board {
  const board = parseShape(text, file);
  const ids = new Set<string>();
  const duplicate = board.cards.find(({ id }) => ids.size === ids.add(id).size);
  return duplicate
    ? refuse({ kind: 'store-corrupt', file, detail: `two cards have the id ${duplicate.id}` })
    : board;
}

function parseShape(text: string, file: string): Board {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    refuse({ kind: 'store-corrupt', file, detail: (error as Error).message });
  }
  const board = validBoard(json);
  if (board) return board;
  const { data, error } = Board.safeParse(migrated(json));
  if (data) return data;
  const format = z.object({ format: z.number() }).safeParse(json).data?.format ?? FORMAT;
  if (format > FORMAT) refuse({ kind: 'store-newer', file, format });
  const [issue] = error.issues;
  return refuse({ kind: 'store-corrupt', file, detail: `${issue?.path.join('.')}: ${issue?.message}` });
}
