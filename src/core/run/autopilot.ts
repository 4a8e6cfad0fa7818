import * as z from 'zod';
import { stored, storedName } from '../stored';
import { Cause } from './run';

export const DEFAULTS = { agent: 'claude', parallel: 3, maxRuns: 100, maxReview: 10 } as const;

/** The personal choices for a batch. They are stored with the autopilot, which runs with no editor open. */
export const RunChoices = stored({
  agent: z.string(),
  parallel: z.number().int().min(1),
  model: z.string().optional(),
  autoApply: z.boolean().optional(),
});
export type RunChoices = z.infer<typeof RunChoices>;

export const Budget = stored({ maxRuns: z.number(), maxReview: z.number(), maxUsd: z.number().optional() });
export type Budget = z.infer<typeof Budget>;

export const Autopilot = stored({
  on: z.boolean(),
  since: z.number(),
  choices: RunChoices,
  budget: Budget,
  /** Switch off once nothing is ready or running, instead of waiting for more cards. */
  untilIdle: z.boolean(),
  runs: z.number(),
  costUsd: z.number(),
});
export type Autopilot = z.infer<typeof Autopilot>;

/** Why dispatch stopped by itself. It stands until the person starts something again. */
export const Halt = stored({
  reason: storedName<'runs' | 'cost' | 'review' | 'trouble'>(),
  cause: Cause.optional(),
  at: z.number(),
  unannounced: z.boolean().optional(),
});
export type Halt = z.infer<typeof Halt>;
