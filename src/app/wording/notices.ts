import { t } from '@vscode/l10n';
import type { Alert } from '../../core/attention/alerts';
import type { Digest } from '../../core/attention/digest';
import { type Answer, awaitsDecision } from '../../core/attention/notices';
import type { Message } from '../../core/attention/notified';
import type { Board } from '../../core/board/board';
import type { Card } from '../../core/board/card';
import { openQuestion } from '../../core/board/replies';
import { shorten } from '../../core/run/prose';
import { isIssueCard } from '../import/github/address';
import { wordCost, wordEnding, wordHalt } from './run';

const MOST_NAMED = 3;

const named = ({ id, title }: Card): string => t('{0} “{1}”', id, shorten(title, 60));

function shortList(names: string[]): string {
  const distinct = [...new Set(names)];
  const shown = distinct.slice(0, MOST_NAMED).join(', ');
  return distinct.length > MOST_NAMED ? t('{0} and {1} more', shown, distinct.length - MOST_NAMED) : shown;
}

/** Where a card's research was asked for. A card that is its own origin goes by its id and title. */
export function wordOrigin(board: Board, card: Card): string {
  const { origin } = card;
  if (origin.kind === 'selection') return `${origin.path}:${[...new Set(origin.lines)].join('-')}`;
  if (origin.kind === 'client') return origin.name;
  if (origin.kind === 'card') return named(board.cards.find(({ id }) => id === origin.id) ?? card);
  const plan = origin.kind === 'plan' && !origin.lines && board.plans.find(({ id }) => id === origin.id);
  return plan ? t('the plan “{0}”', shorten(plan.title, 60)) : named(card);
}

export function wordAnswers(board: Board, answers: Answer[]): string {
  const origins = shortList(answers.map(({ card }) => wordOrigin(board, card)));
  const [first, second] = answers;
  if (!first || second) return t('{0} research reports are ready: {1}.', answers.length, origins);
  return first.card.origin.kind === 'client'
    ? t('Research that {0} asked for is finished: {1}', origins, first.run.summary)
    : t('Research on {0} is finished: {1}', origins, first.run.summary);
}

export const wordUnapproved = (card: Card): string =>
  card.pull
    ? t('It quotes a review or CI. Autopilot leaves it until you have read and approved it.')
    : isIssueCard(card)
      ? t("Its issue's author is not known to have write access. Autopilot leaves it until you approve it.")
      : t('Added by an agent. Autopilot leaves it until you approve it.');

/** Why a card waits for the person. */
export function wordNeed(card: Card): string {
  const run = card.runs.at(-1);
  if (card.proposal) return t('An agent proposes a change: {0}', shorten(card.proposal.reason, 200));
  if (card.obstacle) return card.obstacle;
  if (awaitsDecision(card) || !run) return wordUnapproved(card);
  return wordEnding(run);
}

/** A question is named with the place where it was asked, since its title seldom says what it is about. */
function namedWithOrigin(board: Board, card: Card): string {
  const origin = wordOrigin(board, card);
  return origin === named(card) || card.origin.kind === 'client'
    ? named(card)
    : t('{0} on {1}', named(card), origin);
}

export function wordNeeds(board: Board, cards: Card[]): string {
  const [first, second] = cards;
  const names = shortList(cards.map((card) => namedWithOrigin(board, card)));
  if (!first || second) return t('{0} cards need you: {1}.', cards.length, names);
  const question = openQuestion(first);
  return question
    ? t('{0} asks: {1}', names, question.text)
    : t('{0} needs you. {1}', names, wordNeed(first));
}

export function wordTotals({ landed, reported, attention, costUsd }: Digest): string {
  return [
    t('{0} landed', landed.length),
    reported.length > 0 && t('{0} reported', reported.length),
    attention.length > 0 && t('{0} waiting for you', attention.length),
    costUsd !== undefined && t('{0} spent', wordCost(costUsd)),
  ]
    .filter(Boolean)
    .join(' · ');
}

export const wordReturn = (digest: Digest): string =>
  [t('While you were away: {0}.', wordTotals(digest)), digest.halt && wordHalt(digest.halt)]
    .filter(Boolean)
    .join(' ');

/** Chat services refuse a long message. */
const LONGEST_MESSAGE = 1000;

export function wordAlert(board: Board, alert: Alert): Message {
  const { event, cards } = alert;
  const parts =
    event === 'finished'
      ? [
          t('The work has ended: {0}.', wordTotals(alert.digest)),
          alert.digest.halt && wordHalt(alert.digest.halt),
        ]
      : [alert.halt && wordHalt(alert.halt), cards.length > 0 && wordNeeds(board, cards)];
  return {
    event,
    cards: cards.map(({ id }) => id),
    text: shorten(parts.filter(Boolean).join(' '), LONGEST_MESSAGE),
  };
}

export const wordNotifyFailure = (failure: string): string =>
  t('The notify command failed: {0}. "junro notify" tries it again.', failure);
