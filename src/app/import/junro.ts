import { createHash } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { t } from '@vscode/l10n';
import * as z from 'zod';
import { type Board, cardsById, Plan } from '../../core/board/board';
import { Card } from '../../core/board/card';
import { addCards, idsOf, LIMITS, requireRoom } from '../../core/board/edits';
import { ImportedTask } from '../../core/board/imported-task';
import { type Act, record } from '../../core/board/journal';
import { findLoop, MOST_PREREQUISITES } from '../../core/board/prerequisites';
import { moveNoteToReplies } from '../../core/board/replies';
import { refuse } from '../../core/refusal';
import { Run } from '../../core/run/run';
import { planFile } from '../cards/plans';
import type { Project } from '../project';
import { runFile } from '../runs/run-files';
import { draftsOf } from './drafts';
import { type Imported, nothingImported } from './merge';

/** Names are restricted because ids become file and branch names, and commits become git arguments. */
const Name = z.string().regex(/^\w[\w-]*$/);
const ExportedCard = Card.extend({
  id: z.string().regex(/^[a-z]+\d{1,9}$/),
  title: z.string().trim().min(1).max(LIMITS.title),
  body: z.string().max(LIMITS.body),
  after: z.array(z.string()).max(MOST_PREREQUISITES),
  runs: z.array(Run.extend({ id: Name, commit: Name.optional() })),
});

export const BoardExport = z.object({
  junro: z.literal(1),
  /** This identifies the exported board without revealing its path. */
  board: z.string(),
  prefix: z.string().regex(/^[a-z]+$/),
  nextNumber: z.int().min(1),
  cards: z
    .array(ExportedCard)
    .max(LIMITS.cards)
    .refine((cards) => new Set(idsOf(cards)).size === cards.length, {
      error: () => t('Two cards have the same id.'),
    }),
  plans: z.array(Plan.extend({ id: Name })),
  imported: z.array(ImportedTask).optional(),
  planTexts: z.record(Name, z.string()),
  /** The reports are keyed by run id. */
  reports: z.record(Name, z.string()),
});
export type BoardExport = z.infer<typeof BoardExport>;

export const fingerprintOf = (project: Project): string =>
  createHash('sha256').update(project.store.folder).digest('hex').slice(0, 16);

/** The cards keep their ids on an unused board or on the board that exported them. Elsewhere they get new ids. */
export function mergeExport(project: Project, board: Board, data: BoardExport, act: Act): Imported {
  const cards = structuredClone(data.cards).map(withoutLiveState);
  if (board.nextNumber > 1 && data.board !== fingerprintOf(project))
    return addUnderNewIds(board, cards, `junro:${data.board}`, act);
  const present = cardsById(board);
  const absent = cards.filter(({ id }) => !present.has(id));
  requireRoom(board, absent);
  if (board.nextNumber === 1) board.prefix = data.prefix;
  board.cards = board.cards.concat(absent);
  board.nextNumber = absent.reduce(
    (next, { id }) => Math.max(next, Number(id.replace(/\D+/, '')) + 1),
    Math.max(board.nextNumber, data.nextNumber),
  );
  board.plans.push(...data.plans.filter(({ id }) => !board.plans.some((plan) => plan.id === id)));
  board.imported ??= data.imported;
  // Only cycles are refused. An unknown prerequisite was already deleted before the export, and stays missing.
  const loop = findLoop(absent, cardsById(board));
  if (loop) refuse({ kind: 'cycle', loop });
  if (absent.length > 0) record(board, act, 'added', idsOf(absent));
  return { ...nothingImported(), cards: absent, known: cards.length - absent.length };
}

/** A card is here already if it came from the same board, or if a card has both its id and its title. */
function addUnderNewIds(board: Board, cards: readonly Card[], source: string, act: Act): Imported {
  const here = new Map<string, string>();
  for (const { id, title, origin } of board.cards) {
    here.set(`${id}\n${title}`, id);
    if (origin.kind !== 'import') continue;
    here.set(`${origin.key}\n${title}`, id).set(`${origin.key}\n\n${origin.source}`, id);
  }
  const idHere = ({ id, title }: Pick<Card, 'id' | 'title'>): string | undefined =>
    here.get(`${id}\n${title}`) ?? here.get(`${id}\n\n${source}`);
  const drafts = draftsOf(cards.map((card) => ({ ...card, proposal: undefined, sourceText: card.body })));
  const keys = new Map(drafts.map(({ task }) => [task.id, idHere(task) ?? `#${task.id}`]));
  const keysOf = (ids: string[] = []): string[] => ids.flatMap((id) => keys.get(id) ?? []);
  const fresh = drafts.filter(({ task }) => !idHere(task));
  const news = fresh.map(({ task, card, after }) => ({
    ...card,
    key: `#${task.id}`,
    after: keysOf(after.map((each) => each.task.id)),
    inferred: keysOf(task.inferred),
    origin: { kind: 'import', source, key: task.id } as const,
  }));
  const added = addCards(board, news, act);
  const problems = added.flatMap(
    ({ id }, index) => fresh[index]?.losses.map((message) => ({ id, message })) ?? [],
  );
  return { ...nothingImported(), cards: added, known: cards.length - added.length, problems };
}

/** This board must not wait for a run that was live at export, nor announce old results again. */
function withoutLiveState(card: Card): Card {
  moveNoteToReplies(card);
  if (card.status === 'running') {
    card.status = 'open';
    card.runs.pop();
  }
  for (const run of card.runs) {
    delete run.unannounced;
    delete run.number;
  }
  return card;
}

/** An existing file is kept, because it is at least as new as the export. */
export async function restoreFiles(project: Project, { planTexts, reports }: BoardExport): Promise<void> {
  const files = [
    ...Object.entries(planTexts).map(([id, text]) => ({ file: planFile(project, id), text })),
    ...Object.entries(reports).map(([id, text]) => ({ file: runFile(project, id, 'report.md'), text })),
  ];
  for (const { file, text } of files) {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, text, { flag: 'wx' }).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'EEXIST') throw error;
    });
  }
}
