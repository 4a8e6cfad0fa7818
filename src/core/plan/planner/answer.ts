import * as z from 'zod';
import { readBlock } from '../../run/block';
import { Lines } from '../draft';
import { MAX_PLAN_LENGTH, MAX_TASKS } from '../limits';

const Passage = z.object({ first: z.number(), last: z.number() });

/** What a CLI with structured output holds the planner to. It has no tuples or unions, which not every API accepts. */
export const PlannerForm = z.object({
  title: z.string(),
  context: z.string(),
  contextPassages: z.array(Passage),
  invariants: z.array(z.string()),
  cards: z.array(
    z.object({
      id: z.string(),
      title: z.string(),
      passages: z.array(Passage),
      quote: z.string(),
      body: z.string(),
      doneWhen: z.array(z.string()),
      files: z.array(z.string()),
      after: z.array(z.object({ id: z.string(), reason: z.string(), quote: z.string() })),
      hold: z.enum(['none', 'optional', 'person']),
      done: z.boolean(),
    }),
  ),
  notWork: z.array(Passage),
  contradictions: z.array(z.object({ text: z.string(), passages: z.array(Passage) })),
});

const Id = z.union([z.string(), z.number()]).transform(String);
const Words = z.string().default('');
const List = z.array(z.string()).default([]);
const Passages = z.array(z.union([Passage.transform(({ first, last }): Lines => [first, last]), Lines]));

const AnsweredCard = z.object({
  id: Id,
  title: z.string().regex(/[\p{L}\d]/u, 'A title needs words'),
  passages: Passages.optional(),
  /** The earlier format has this in place of `passages` and `quote`. */
  lines: Lines.optional().catch(undefined),
  quote: Words,
  body: Words,
  doneWhen: List,
  files: List,
  after: z
    .array(
      z.union([
        z.object({ id: Id, reason: Words, quote: Words }),
        Id.transform((id) => ({ id, reason: '', quote: '' })),
      ]),
    )
    .default([]),
  hold: z.enum(['optional', 'person']).optional().catch(undefined),
  done: z.boolean().default(false),
});
export type AnsweredCard = z.infer<typeof AnsweredCard>;

/** What is accepted is wider than the form, since most agents cannot be held to one. */
const Answer = z.object({
  title: z.string().catch(''),
  context: z.union([z.string(), z.array(z.string()).transform((lines) => lines.join('\n'))]).default(''),
  contextPassages: Passages.default([]),
  invariants: List,
  cards: z
    .array(AnsweredCard)
    .min(1)
    .max(MAX_TASKS)
    .refine((cards) => new Set(cards.map(({ id }) => id)).size === cards.length, 'Two cards have one id'),
  notWork: Passages.default([]),
  contradictions: z.array(z.object({ text: z.string(), passages: Passages.default([]) })).default([]),
});
export type Answer = z.infer<typeof Answer>;

const OPENING = new RegExp(`\\{\\s*"(?:${Object.keys(Answer.shape).join('|')})"`, 'g');

/** Agents put words or a fence around their JSON, so the object is looked for where one can begin and end. */
function* objectsIn(reply: string): Generator<unknown> {
  const block = readBlock(reply, z.unknown()).data;
  if (block) yield block;
  const ends = [...reply.matchAll(/\}/g)].slice(-10).reverse();
  for (const start of [...reply.matchAll(OPENING)].slice(0, 20)) {
    for (const end of ends) {
      try {
        yield JSON.parse(reply.slice(start.index, end.index + 1), (_, value: unknown) => value ?? undefined);
      } catch {
        // This span is not the answer, so the next one is tried.
      }
    }
  }
}

/** Returns the answer, or else what is wrong with the reply. */
export function parseAnswer(reply: string): Answer | string[] {
  if (reply.length > MAX_PLAN_LENGTH) return ['The answer is too long.'];
  let faults: string[] | undefined;
  for (const object of objectsIn(reply)) {
    const { data, error } = Answer.safeParse(object);
    if (data) return data;
    faults ??= error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`);
  }
  return faults ?? ['The answer holds no valid JSON object with "cards".'];
}
