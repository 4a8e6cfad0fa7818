import * as z from 'zod';
import { Board, FORMAT } from '../core/board/board';
import { refuse } from '../core/refusal';
import { conformsTo } from './conforms';
import { migrated } from './migrate';

const isBoard = conformsTo(Board);

/** Never guesses: a file that is not a whole board is reported, and the caller leaves it alone. */
export function parseBoard(text: string, file: string): Board {
  const board = parseShape(text, file);
  const ids = new Set<string>();
  const twin = board.cards.find(({ id }) => ids.size === ids.add(id).size);
  return twin ? refuse({ kind: 'store-corrupt', file, detail: `two cards have the id ${twin.id}` }) : board;
}

function parseShape(text: string, file: string): Board {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    refuse({ kind: 'store-corrupt', file, detail: (error as Error).message });
  }
  if (isBoard(json)) return json as Board;
  const { data, error } = Board.safeParse(migrated(json));
  if (data) return data;
  const format = z.object({ format: z.number() }).safeParse(json).data?.format ?? FORMAT;
  if (format > FORMAT) refuse({ kind: 'store-newer', file, format });
  const [issue] = error.issues;
  return refuse({ kind: 'store-corrupt', file, detail: `${issue?.path.join('.')}: ${issue?.message}` });
}
