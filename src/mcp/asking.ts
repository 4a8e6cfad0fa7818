import * as z from 'zod';
import { standingsOn } from '../app/cards/card-view';
import { createCards } from '../app/cards/cards';
import { change } from '../app/change';
import { askResearch, cardFor } from '../app/research/research';
import { propose } from '../core/attention/proposal';
import { LIMITS } from '../core/board/edits';
import { agentNamed } from '../core/board/journal';
import { MOST_PREREQUISITES } from '../core/board/prerequisites';
import { usualChoices } from '../core/run/choices';
import { liveRuns } from '../core/run/lifecycle';
import { tool } from './tool';

const MOST_CARDS = 200;

const NewCard = z.strictObject({
  key: z.string().optional().describe('A name by which other cards of this call can list this one in after.'),
  title: z.string().describe('One line.'),
  body: z.string().optional().describe('The goal, not the steps.'),
  doneWhen: z.array(z.string()).optional().describe('Conditions that can be checked.'),
  after: z.array(z.string()).optional().describe('Prerequisites: card ids, or keys from this call.'),
  workflow: z
    .string()
    .optional()
    .describe("research, build, test, docs or one of the project's own. Leave out to have it suggested."),
});

export const addCards = tool({
  name: 'add_cards',
  description:
    "Add cards: all of them, or none. Make each one session's work, and give it only the prerequisites that it truly needs, so that the rest can run in parallel.",
  input: z.strictObject({
    cards: z
      .array(NewCard)
      .min(1)
      .max(MOST_CARDS)
      .refine((cards) => {
        const keys = cards.flatMap(({ key }) => key ?? []);
        return new Set(keys).size === keys.length;
      }, 'Give each card a key of its own'),
  }),
  inRuns: true,
  async answer({ cards }, { project, connection }) {
    const name = await connection.name();
    const more = { origin: { kind: 'client' as const, name }, unapproved: !!connection.run || undefined };
    const added = await createCards(
      project,
      cards.map((card) => ({ ...card, ...more })),
      agentNamed(name),
    );
    return {
      cards: standingsOn(await project.store.read(), added).map(({ card, group }, index) => {
        const { id, title, workflow, after, unapproved } = card;
        return { key: cards[index]?.key, id, title, workflow, after, group, unapproved };
      }),
      next: connection.run && 'They wait for the person to approve them. Go on with your own card.',
    };
  },
});

const title = z.string().trim().min(1).max(LIMITS.title);
const body = z.string().max(LIMITS.body);

export const proposeChange = tool({
  name: 'propose_change',
  description:
    'Propose a change to a card that is wrong as it stands. Nothing changes until the person accepts it. It replaces any earlier proposal for that card.',
  input: z.strictObject({
    id: z.string(),
    reason: body.trim().min(1).describe('What you found, for the person to judge.'),
    title: title.optional().describe('A better title.'),
    body: body.optional().describe('A better goal.'),
    first: z
      .array(z.strictObject({ title, body: body.default('') }))
      .max(10)
      .default([])
      .describe('New cards that must come before it.'),
    after: z
      .array(z.string())
      .max(MOST_PREREQUISITES)
      .default([])
      .describe('Existing cards that must come before it.'),
    archive: z.boolean().default(false).describe('The card is not needed.'),
  }),
  inRuns: true,
  async answer({ id, ...proposal }, { project, connection }) {
    const who = agentNamed(await connection.name());
    const card = await change(project, who, (board, act) => propose(board, id, proposal, act));
    return { id: card.id, state: 'proposed', next: 'It waits for the person. The card is unchanged.' };
  },
});

export const requestResearch = tool({
  name: 'request_research',
  description:
    'Have another agent look into a question about this project, changing nothing. Returns at once with a card id.',
  input: z.strictObject({
    question: z.string(),
    context: z.string().optional().describe('What you already know, or the text that the question is about.'),
  }),
  inRuns: true,
  async answer({ question: text, context }, { project, connection }) {
    const name = await connection.name();
    const question = { text, context, origin: { kind: 'client' as const, name } };
    const board = await project.store.read();
    const choices = usualChoices(board, connection.options.agent);
    const running = liveRuns(board).filter(({ card, run }) => !run.edits && card.origin.kind === 'client');
    // The number of running cards is limited, so that a model cannot start endless paid sessions.
    if (!connection.run && running.length < choices.parallel) {
      const { card, run } = await askResearch(project, question, choices, agentNamed(name));
      const next = 'Go on with other work. read_changes gives the gist once it has finished.';
      return { id: card.id, state: 'running', agent: run.agent, next };
    }
    const waiting = { ...cardFor(question), unapproved: !!connection.run || undefined };
    const [card] = await createCards(project, [waiting], agentNamed(name));
    const next = connection.run
      ? 'It waits for the person to approve it, so its answer will not reach this run.'
      : 'Enough research is running already. The card waits under Ready for the person or autopilot.';
    return { id: card?.id, state: 'waiting', next };
  },
});
