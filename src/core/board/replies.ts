import * as z from 'zod';
import { refuse } from '../refusal';
import type { Question } from '../run/run';
import { type Board, cardOf, cardsById } from './board';
import type { Card, Reply } from './card';
import { type Act, PERSON, record } from './journal';
import { ancestorsOf } from './prerequisites';

export const LONGEST_REPLY = 20_000;

/** The question that a card is parked on. */
export const openQuestion = (card: Card): Question | undefined =>
  card.status === 'attention' ? card.runs.at(-1)?.question : undefined;

/** Keeps the person's words for the card's briefs. If the card is parked on a question, they are its answer. */
export function addReply(card: Card, typed: string): void {
  const text = typed.replace(/\r\n?/g, '\n').trim();
  if (!text) refuse({ kind: 'empty-reply', id: card.id });
  if (text.length > LONGEST_REPLY) refuse({ kind: 'too-long', field: 'body', limit: LONGEST_REPLY });
  const question = openQuestion(card);
  const reply = question ? { text, question } : { text, runId: card.runs.at(-1)?.id };
  card.replies = [...(card.replies ?? []), reply];
}

/** Makes a parked card ready again. A pause of the person's stays. */
export function answerQuestion(board: Board, id: string, text: string, act: Act): Card {
  if (act.who !== PERSON) refuse({ kind: 'person-only', verb: 'answer' });
  const card = cardOf(board, id);
  if (!openQuestion(card)) refuse({ kind: 'no-question', id: card.id });
  addReply(card, text);
  card.status = 'open';
  record(board, act, 'answered', [card.id]);
  return card;
}

/** The person's answers to the cards that came before this one, the furthest first. */
export const answersBefore = (board: Board, card: Card): Reply[] =>
  ancestorsOf(card, cardsById(board))
    .reverse()
    .flatMap(({ replies = [] }) => replies.filter(({ question }) => question));

/** A note is about work in progress. An answer is a decision, which later cards have to know too. */
export function dropNotes(card: Card): void {
  const answers = card.replies?.filter(({ question }) => question);
  card.replies = answers?.length ? answers : undefined;
}

const Noted = z.object({ note: z.string() });

/** Format 1 kept one note, for the next run or on the live one. */
export function moveNoteToReplies(card: Card): void {
  const noted = Noted.safeParse(card.status === 'running' ? card.runs.at(-1) : card.next).data;
  if (noted) card.replies ??= [{ text: noted.note }];
}
