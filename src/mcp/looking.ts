import * as z from 'zod';
import { actionsView } from '../app/actions/table';
import { takeNews } from '../app/agents/client';
import { viewOf } from '../app/cards/card-view';
import { resultView } from '../app/cards/run-view';
import { currentBoard } from '../app/change';
import { currentWorkState } from '../app/landing/unapplied';
import { briefFor } from '../app/runs/brief';
import { readReport } from '../app/runs/run-files';
import { wordEnding } from '../app/wording/run';
import { cardOf, cardsById } from '../core/board/board';
import { liveRun } from '../core/board/card';
import { type Group, grouped, GROUPS, type Standing, standingOf } from '../core/board/groups';
import { tool } from './tool';

const OPEN_GROUPS: Group[] = ['ready', 'running', 'attention', 'paused', 'blocked', 'missing'];
const MOST_CHANGES = 100;

export const listCards = tool({
  name: 'list_cards',
  description:
    "List the cards by group, in the person's order. Only ready cards can be claimed. Done and archived cards are only counted, unless you name their group.",
  input: z.strictObject({
    group: z.enum(GROUPS).optional().describe('Only this group.'),
    offset: z.int().min(0).default(0).describe('The nextOffset of the page before.'),
    limit: z.int().min(1).max(200).default(50),
  }),
  readOnly: true,
  async answer({ group, offset, limit }, { project }) {
    const groups = grouped(await currentBoard(project));
    const names = group ? [group] : OPEN_GROUPS;
    const listed = names.flatMap((name) => groups[name]);
    const page = listed.slice(offset, offset + limit);
    return {
      counts: Object.fromEntries(GROUPS.map((name) => [name, groups[name].length])),
      ...Object.fromEntries(names.map((name) => [name, page.filter((s) => s.group === name).map(rowOf)])),
      nextOffset: offset + limit < listed.length ? offset + limit : undefined,
    };
  },
});

function rowOf({ card, group, waitingFor }: Standing): object {
  return {
    id: card.id,
    title: card.title,
    workflow: card.workflow,
    waitingFor: waitingFor.length > 0 ? waitingFor : undefined,
    agent: liveRun(card)?.agent,
    outcome: group === 'attention' ? card.runs.at(-1)?.outcome : undefined,
    unapproved: card.unapproved,
  };
}

export const getCard = tool({
  name: 'get_card',
  description:
    "Get one card: its group, its brief (goal, done-when conditions, what its prerequisites produced) and its last run's result with the full report. Claim a card before you work on it.",
  input: z.strictObject({ id: z.string() }),
  readOnly: true,
  inRuns: true,
  async answer({ id }, { project }) {
    const board = await currentBoard(project);
    const card = cardOf(board, id);
    const run = card.runs.findLast(({ outcome }) => outcome);
    const standing = standingOf(card, cardsById(board));
    return {
      ...viewOf(standing),
      work: await currentWorkState(project, board, card),
      personCan: actionsView({ ...standing, git: project.git }).flatMap(({ command }) => command ?? []),
      // The brief holds these.
      body: undefined,
      doneWhen: undefined,
      brief: await briefFor(project, board, card),
      lastRun: run && {
        outcome: run.outcome,
        ...resultView(run),
        summary: wordEnding(run),
        report: await readReport(project, run.id),
      },
    };
  },
});

export const readChanges = tool({
  name: 'read_changes',
  description:
    'Read what others have changed since you last called this, and the gist of research that you asked for. Other replies say when there is something to read.',
  input: z.strictObject({}),
  readOnly: true,
  async answer(_, { project, connection }) {
    const board = await currentBoard(project);
    if (board.revision === 0) return { research: [], changes: [] };
    const { changes, forgotten, answers } = await takeNews(project, await connection.client());
    const byId = cardsById(board);
    return {
      research: answers.map(({ card, run }) => ({
        id: card.id,
        question: card.title,
        outcome: run.outcome,
        gist: wordEnding(run),
        next: `get_card with id "${card.id}" returns the full report.`,
      })),
      changes: changes.slice(-MOST_CHANGES).map(({ at, who, what, cards, count, detail }) => ({
        at: new Date(at).toISOString(),
        who,
        what,
        cards,
        title: cards.length === 1 ? byId.get(cards[0] ?? '')?.title : undefined,
        count,
        detail,
      })),
      earlierLeftOut: forgotten + Math.max(0, changes.length - MOST_CHANGES) || undefined,
    };
  },
});
