import * as z from 'zod';
import { type Board, cardOf, cardsById, cleanId } from '../board/board';
import type { Card } from '../board/card';
import { isFinished } from '../board/groups';
import { type Act, PERSON } from '../board/journal';
import { descendantsOf } from '../board/prerequisites';
import { refuse } from '../refusal';
import { readBlock } from '../run/block';
import { list, paragraphs, quote, section } from '../run/brief-text';
import { shorten } from '../run/prose';
import { HOW_TO_GIVE_JSON } from '../run/result';
import type { Proposal } from '../run/run';
import { applyProposal, propose } from './proposal';

const MOST_CARDS = 100;
const LONGEST = { goal: 1500, finding: 30_000 };

const text = z.string().default('');
const texts = z.array(z.string()).default([]);

export const ReplanForm = z.object({
  changes: z.array(
    z.object({
      id: z.string(),
      reason: z.string(),
      title: text,
      body: text,
      doneWhen: texts,
      after: texts,
      without: texts,
      first: z.array(z.object({ title: z.string(), body: text })).default([]),
      archive: z.boolean().default(false),
    }),
  ),
});

/** A card has something to replan from once its premise broke, or its research was answered. */
export function hasFinding({ runs }: Card): boolean {
  const outcome = runs.at(-1)?.outcome;
  return outcome === 'premise_broken' || outcome === 'reported';
}

/** The cards that a finding may bear on: those of its plan and those that come after it. With neither, any card. */
export function cardsToReplan(board: Board, found: Card): Card[] {
  const subject = (found.origin.kind === 'card' && cardsById(board).get(found.origin.id)) || found;
  const { origin } = subject;
  const related = new Set([found, subject, ...descendantsOf(subject, board.cards)]);
  const isOfPlan = (card: Card): boolean =>
    origin.kind === 'plan' && card.origin.kind === 'plan' && card.origin.id === origin.id;
  const open = board.cards.filter((card) => !isFinished(card) && card.status !== 'running');
  const near = open.filter((card) => related.has(card) || isOfPlan(card));
  return (near.length > 0 ? near : open).slice(0, MOST_CARDS);
}

export function replanBrief(found: Card, finding: string, cards: Card[]): string {
  const described = cards.map(({ id, title, body, doneWhen, after }) =>
    paragraphs(
      `### ${id}: ${title}`,
      shorten(body, LONGEST.goal),
      doneWhen.length > 0 && `Done when:\n${list(doneWhen)}`,
      after.length > 0 && `After: ${after.join(', ')}`,
    ),
  );
  return `${paragraphs(
    'The cards below are work that is planned for coding agents and not yet done. Something has been found out since they were written. Say which of them must change because of it. Read the repository where that helps. Change no file, ask no question, and do not carry out a card.',
    section(`What ${found.id} (${found.title}) found`, quote(shorten(finding, LONGEST.finding))),
    section('The unfinished cards', paragraphs(...described)),
    section(
      'How to answer',
      paragraphs(
        'Propose the smallest change that makes the cards right. Leave out every card that the finding does not affect: an empty list is a good answer. The person approves or dismisses each change, and has only your reason to go by.',
        `Your last word is one JSON object, written in the language of the cards. ${HOW_TO_GIVE_JSON}`,
        '{"changes": [{"id": "a card above", "reason": "one sentence", "title": "a new title", "body": "the whole new goal", "doneWhen": ["all of the new conditions"], "after": ["ids that it must also wait for"], "without": ["ids that it need not wait for"], "first": [{"title": "a new card that must come before it", "body": "…"}], "archive": false}]}',
        'Give only the fields that change. "archive" says that the card is no longer needed. The agent that takes a card sees no other card, so a goal must stand on its own. Name a new card once only.',
      ),
    ),
  )}\n`;
}

/** Leaves the planner's changes on their cards as proposals. Unless they can all be applied together, none is left. */
export function proposeReplan(board: Board, asked: Card[], answer: string, act: Act): Card[] {
  const { data } = readBlock(answer.replace(/^\s*(\{[^]*\})\s*$/, '```junro\n$1\n```'), ReplanForm);
  const changes = (data ?? refuse({ kind: 'unusable-replan' })).changes.flatMap((change) => {
    const id = cleanId(change.id);
    if (!asked.some((card) => card.id === id)) refuse({ kind: 'unusable-replan' });
    const card = cardOf(board, id);
    const proposal = proposalFor(card, change);
    // The card may have started while the planner was at work.
    return proposal && !isFinished(card) && card.status !== 'running' ? { id, proposal } : [];
  });
  const trial = structuredClone(board);
  for (const { id, proposal } of changes) {
    cardOf(trial, id).proposal = proposal;
    applyProposal(trial, id, () => ({ workflow: 'build', reason: { rule: '', evidence: '' } }), {
      ...act,
      who: PERSON,
    });
  }
  return changes.map(({ id, proposal }) => propose(board, id, proposal, act));
}

function proposalFor(
  card: Card,
  change: z.infer<typeof ReplanForm>['changes'][number],
): Proposal | undefined {
  const differing = (now: string, was: string): string | undefined =>
    now.trim() && now.trim() !== was ? now.trim() : undefined;
  const without = change.without.map(cleanId).filter((id) => card.after.includes(id));
  const proposal = {
    title: differing(change.title, card.title),
    body: differing(change.body, card.body),
    doneWhen: differing(change.doneWhen.join('\n'), card.doneWhen.join('\n')) ? change.doneWhen : undefined,
    without: without.length > 0 ? without : undefined,
    after: change.after.map(cleanId).filter((id) => !card.after.includes(id)),
    first: change.first.slice(0, 10),
    archive: change.archive,
  };
  const changes = Object.values(proposal).some((value) => (Array.isArray(value) ? value.length > 0 : value));
  return changes ? { ...proposal, reason: change.reason } : undefined;
}
