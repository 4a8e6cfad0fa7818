import * as z from 'zod';
import { Proposal, Question, Run } from '../run/run';
import { stored, storedName } from '../stored';
import { WorkflowReason } from '../workflow/workflow';

const lines = z.tuple([z.number(), z.number()]);

/** Where a card was asked for. Research comes back to it. Lines count from 1. */
export const Origin = z.discriminatedUnion('kind', [
  stored({ kind: z.literal('person') }),
  stored({
    kind: z.literal('selection'),
    /** From the project's root, with forward slashes. */
    path: z.string(),
    lines,
    text: z.string(),
    /** The lines just above and below, which tell one copy of the text from another. */
    around: z.tuple([z.string(), z.string()]).optional(),
  }),
  stored({ kind: z.literal('card'), id: z.string() }),
  /** With `lines`, the card was split from the plan; without, it is a question about the plan. */
  stored({ kind: z.literal('plan'), id: z.string(), lines: lines.optional() }),
  stored({ kind: z.literal('import'), source: z.string(), key: z.string() }),
  stored({ kind: z.literal('client'), name: z.string() }),
  /** The author of the card `id` proposed it. */
  stored({ kind: z.literal('followUp'), id: z.string() }),
]);
export type Origin = z.infer<typeof Origin>;
export type Selection = Extract<Origin, { kind: 'selection' }>;

/** The fields that a plan fills in and a person may then edit. */
const Planned = stored({
  title: z.string(),
  body: z.string(),
  doneWhen: z.array(z.string()),
  after: z.array(z.string()),
});
export type Planned = z.infer<typeof Planned>;

/** What the person has told a card's agents: the answer to a question, or a note on the work so far. */
export const Reply = stored({
  text: z.string(),
  question: Question.optional(),
  /** For a note, the run whose answer it follows. */
  runId: z.string().optional(),
});
export type Reply = z.infer<typeof Reply>;

export const Card = stored({
  id: z.string(),
  title: z.string(),
  body: z.string(),
  doneWhen: z.array(z.string()),
  workflow: z.string(),
  /** Present while the workflow is only a suggestion. The person's own choice has no reason. */
  workflowReason: WorkflowReason.optional(),
  agent: z.string().optional(),
  model: z.string().optional(),
  origin: Origin,
  /** The folder within the repository that the person had open, as in a monorepo. */
  folder: z.string().optional(),
  /** What its plan last said, kept once the card is edited. A revised plan is compared with this. */
  planned: Planned.optional(),
  /** The lines of its plan that it came from, its own step first, where they are not just the origin's. */
  passages: z.array(lines).optional(),
  /** The last of the cards that it was split into. Whatever comes to wait for it waits for them. */
  parts: z.array(z.string()).optional(),
  /** Archived because a revision of its plan left it out. It comes back if the step does. */
  dropped: z.boolean().optional(),
  /** The editor window that asked, where the answer is announced. */
  window: z.string().optional(),
  /** For a follow-up question, the card that began its thread. */
  thread: z.string().optional(),
  /** The person has taken this question's thread out of the editor. */
  dismissed: z.boolean().optional(),
  /** An Inbox card on its way into a project. `key` names the move. */
  moving: stored({ root: z.string(), key: z.string() }).optional(),
  /** The branch of the pull request that its work belongs on, as for a review comment. */
  pull: z.string().optional(),
  after: z.array(z.string()),
  /** The part of `after` that nobody stated. */
  inferred: z.array(z.string()),
  /** Why it needs each prerequisite, by id, where an agent has said. */
  reasons: z.record(z.string(), z.string()).optional(),
  /** The files that its planner expects it to touch. They are guesses. */
  files: z.array(z.string()).optional(),
  /** Why its plan saved it paused: the work is optional, or only a person can do it. */
  hold: storedName<'optional' | 'person'>().optional(),
  status: z.enum(['open', 'running', 'attention', 'done', 'archived']),
  paused: z.boolean(),
  /** The person has moved it in the order, so no longer chain goes before it. */
  ranked: z.boolean().optional(),
  /** Added by a supervised agent: autopilot leaves it until the person approves or starts it. */
  unapproved: z.boolean().optional(),
  proposal: Proposal.optional(),
  /** Oldest first. Notes last until the card is done, and answers for good. */
  replies: z.array(Reply).optional(),
  /** A rerun as research. It holds until that research has reported, however often it is stopped. */
  next: stored({ workflow: z.string().optional() }).optional(),
  /** Why the last try to start it came to nothing. Each try looks again, and the card stays ready meanwhile. */
  obstacle: z.string().optional(),
  /** Oldest first. While the card is running, the last one is live. */
  runs: z.array(Run),
});
export type Card = z.infer<typeof Card>;

export const liveRun = (card: Card): Run | undefined =>
  card.status === 'running' ? card.runs.at(-1) : undefined;

/** The workflow that the card runs under now. */
export const workflowOf = (card: Card): string => card.next?.workflow ?? card.workflow;

export function asPlanned(card: Card): Planned {
  const { title, body, doneWhen, after } = card.planned ?? card;
  return { title, body, doneWhen, after };
}

/** Records what the plan says of a card, unless the card says the same. */
export function setPlanned(card: Card, planned: Planned): void {
  const identity = ({ title, body, doneWhen, after }: Planned): string =>
    JSON.stringify([title, body, doneWhen, after.toSorted()]);
  card.planned = identity(planned) === identity(card) ? undefined : planned;
}
