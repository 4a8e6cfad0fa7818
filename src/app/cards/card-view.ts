import { nextAction, type NextAction } from '../../core/attention/next-action';
import { type Board, cardsById } from '../../core/board/board';
import type { Card } from '../../core/board/card';
import { type Group, type Standing, standingOf } from '../../core/board/groups';
import { openQuestion } from '../../core/board/replies';
import type { Question } from '../../core/run/run';

/** A card as scripts and agents get it. These fields are a promise; the stored form is not. */
export interface CardView
  extends
    Pick<
      Card,
      'id' | 'title' | 'body' | 'doneWhen' | 'workflow' | 'after' | 'inferred' | 'origin' | 'paused'
    >,
    Pick<Card, 'agent' | 'model' | 'unapproved' | 'proposal' | 'replies' | 'obstacle'> {
  group: Group;
  waitingFor: string[];
  nextAction?: NextAction;
  question?: Question;
}

export function viewOf({ card, group, waitingFor }: Standing): CardView {
  const {
    id,
    title,
    body,
    doneWhen,
    workflow,
    after,
    inferred,
    origin,
    paused,
    agent,
    model,
    unapproved,
    proposal,
    replies,
  } = card;
  return {
    id,
    title,
    body,
    doneWhen,
    workflow,
    after,
    inferred,
    group,
    waitingFor,
    origin,
    paused,
    agent,
    model,
    unapproved,
    proposal,
    replies,
    obstacle: group === 'ready' ? card.obstacle : undefined,
    question: openQuestion(card),
    nextAction: group === 'attention' ? nextAction(card) : undefined,
  };
}

export function standingsOn(board: Board, cards: readonly Card[]): Standing[] {
  const byId = cardsById(board);
  return cards.map((card) => standingOf(byId.get(card.id) ?? card, byId));
}
