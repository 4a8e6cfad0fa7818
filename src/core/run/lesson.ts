import * as z from 'zod';
import type { LiveRun } from './lifecycle';
import type { RunEnd } from './run';

/** A lesson records something learnt about running agents. It is not a task, so it never becomes a card. */
export const Lesson = z.object({
  at: z.number(),
  kind: z.enum(['never_looked', 'no_means', 'denied']),
  card: z.string(),
  title: z.string(),
  agent: z.string(),
  workflow: z.string(),
  missing: z.string().optional(),
  /** The command that was refused or could not be run. */
  command: z.string().optional(),
});
export type Lesson = z.infer<typeof Lesson>;

const LONGEST = 500;
const MOST_COMMANDS = 5;

export function lessonsOf({ card, run }: LiveRun, { outcome, cause }: RunEnd, at: number): Lesson[] {
  const about = { at, card: card.id, title: card.title, agent: run.agent, workflow: run.workflow };
  const refused = [...new Set(run.denied)]
    .slice(0, MOST_COMMANDS)
    .map((command): Lesson => ({ ...about, kind: 'denied', command: command.slice(0, LONGEST) }));
  if (outcome === 'never_looked') return [{ ...about, kind: outcome }, ...refused];
  if (outcome !== 'no_means' || cause?.kind === 'denied') return refused;
  const [missing, command] = [cause?.detail, cause?.command].map((text) => text?.slice(0, LONGEST));
  return [{ ...about, kind: outcome, missing, command }, ...refused];
}
