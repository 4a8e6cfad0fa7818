import * as z from 'zod';
import { Notified } from '../attention/notified';
import { refuse } from '../refusal';
import { Autopilot, Halt, Limit } from '../run/autopilot';
import { Cause, Holder } from '../run/run';
import { stored, storedName } from '../stored';
import { Card } from './card';
import { ImportedTask } from './imported-task';
import { Pull } from './pull';

export const FORMAT = 3;

type JournalKind =
  | 'added'
  | 'edited'
  | 'ranked'
  | 'paused'
  | 'resumed'
  | 'approved'
  | 'answered'
  | 'done'
  | 'archived'
  | 'reopened'
  | 'deleted'
  | 'started'
  | 'ended'
  | 'proposed'
  | 'applied'
  | 'reverted'
  | 'discarded'
  | 'autopilot-on'
  | 'autopilot-off';

export const JournalEntry = stored({
  seq: z.number(),
  at: z.number(),
  /** `person`, `junro` (its own automation), or `agent:` and a name. */
  who: z.string(),
  what: storedName<JournalKind>(),
  /** The first few of the cards concerned; `count` is set when there were more. */
  cards: z.array(z.string()),
  count: z.number().optional(),
  /** The fields edited, or a run's outcome. */
  detail: z.string().optional(),
});
export type JournalEntry = z.infer<typeof JournalEntry>;

/** A pasted plan. Its text is a file beside the board. */
export const Plan = stored({
  id: z.string(),
  title: z.string(),
  invariants: z.array(z.string()),
  /** Its purpose, stack and decisions, for the briefs of its cards. */
  context: z.string().optional(),
  /** A checksum of the text that its cards' lines refer to. */
  digest: z.string().optional(),
  /** The lines of all its steps. One that no card has was dropped or deleted by the person. */
  steps: z.array(z.tuple([z.number(), z.number()])).optional(),
  /** The agent that worded its cards, if one did. */
  planner: z.string().optional(),
});
export type Plan = z.infer<typeof Plan>;

/** How far a client has read: the last journal entry, and when. `holder` is the process that has its name. */
export const Reader = stored({ seq: z.number(), at: z.number(), holder: Holder.optional() });
export type Reader = z.infer<typeof Reader>;

/** How many runs have ended, and what they cost. The difference between two of these is what happened in between. */
export const Totals = stored({ runs: z.number(), costUsd: z.number() });
export type Totals = z.infer<typeof Totals>;

export const Board = stored({
  format: z.literal(FORMAT),
  revision: z.number(),
  /** Tells this board's commits from a teammate's, whose cards have the same ids. It is set by the first run. */
  id: z.string().optional(),
  prefix: z.string(),
  nextNumber: z.number(),
  /** In rank order. */
  cards: z.array(Card),
  plans: z.array(Plan),
  imported: z.array(ImportedTask).optional(),
  /** Oldest first. */
  pulls: z.array(Pull).optional(),
  journal: z.array(JournalEntry),
  readers: z.record(z.string(), Reader),
  /** How far the person has been kept up to date by an editor. */
  seen: Reader.optional(),
  notified: Notified.optional(),
  totals: Totals,
  /** The digest covers what came after `from`. The person has read it up to `seen`. */
  digest: stored({ from: Totals, seen: Totals }),
  autopilot: Autopilot.optional(),
  halt: Halt.optional(),
  /** At most one for each agent. */
  limits: z.array(Limit).optional(),
  base: stored({
    /** The person's branch that landed work is based on. */
    branch: z.string(),
    /** All that this commit reaches has been in the person's hands. If their branch lacks some of it, they took it out. */
    commit: z.string(),
    /** Why the branch at `tip` could not be joined with the work that had landed up to `landed`. */
    apart: stored({ tip: z.string(), landed: z.string(), cause: Cause }).optional(),
  }).optional(),
  /** The remote's commit in which a sync found work merged. It is kept until the person has pulled it into `branch`. */
  merged: stored({
    branch: z.string(),
    commit: z.string(),
    /** The commits here whose place it takes. */
    replaces: z.array(z.string()),
  }).optional(),
  /** Things that are said once, each with the state that it was said about. */
  mentioned: z.record(z.string(), z.string()),
});
export type Board = z.infer<typeof Board>;

export function emptyBoard(prefix: string): Board {
  return {
    format: FORMAT,
    revision: 0,
    prefix,
    nextNumber: 1,
    cards: [],
    plans: [],
    journal: [],
    readers: {},
    totals: { runs: 0, costUsd: 0 },
    digest: { from: { runs: 0, costUsd: 0 }, seen: { runs: 0, costUsd: 0 } },
    mentioned: {},
  };
}

/** Two letters from a project's name: `my-shop` gives `ms`, `junro` gives `ju`. */
export function prefixFor(name: string): string {
  const words =
    name
      .normalize('NFKC')
      .toLowerCase()
      .match(/[a-z]+/g) ?? [];
  const letters = words.length > 1 ? words.map((word) => word.charAt(0)).join('') : words.join('');
  const sum = [...name].reduce((total, char) => total + char.charCodeAt(0), 0);
  return (letters + String.fromCharCode(97 + (sum % 26), 97 + (Math.floor(sum / 26) % 26))).slice(0, 2);
}

/** An id as a person may type it: `ＤＺ１２`, `#dz12`. */
export const cleanId = (typed: string): string =>
  typed.normalize('NFKC').trim().toLowerCase().replace(/^#/, '');

export function cardOf(board: Board, typed: string): Card {
  const id = cleanId(typed);
  return board.cards.find((card) => card.id === id) ?? refuse({ kind: 'unknown-card', id: typed });
}

export const cardsById = (board: Board): Map<string, Card> =>
  new Map(board.cards.map((card) => [card.id, card]));

export function cardsOf(board: Board, typed: readonly string[]): Card[] {
  const byId = cardsById(board);
  return [...new Set(typed.map((id) => byId.get(cleanId(id)) ?? refuse({ kind: 'unknown-card', id })))];
}
