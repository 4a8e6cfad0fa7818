import * as z from 'zod';
import { stored, storedName } from '../stored';
import { Cause, Holder } from './run';

export const DEFAULTS = { agent: 'claude', parallel: 3, maxRuns: 100, maxReview: 10 } as const;

/** As `parallel`, leaves the number to the engine's slots. */
export const EVERY_SLOT = Number.MAX_SAFE_INTEGER;

/** The personal choices for a batch. They are stored with the autopilot, which runs with no editor open. */
export const RunChoices = stored({
  agent: z.string(),
  parallel: z.number().int().min(1),
  model: z.string().optional(),
  /** Where set-up, agents and checks run, if not on this machine. */
  engine: z.string().optional(),
  autoApply: z.boolean().optional(),
  /** Wait out a usage or rate limit instead of stopping. */
  waitForLimits: z.boolean().optional(),
  /** The agents that go on meanwhile, in order. */
  fallback: z.array(z.string()).optional(),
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
  /** Its latest runs have ended with this kind of fault, so many in a row. */
  fault: stored({ cause: Cause, times: z.number() }).optional(),
  /** The process that dispatches while no runner and no editor may be there to. */
  waker: Holder.optional(),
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

/** An agent gets no session from `at` to `until`. `times` counts such waits since it last answered. */
export const Limit = stored({
  agent: z.string(),
  /** Each engine has its own sign-in, and so its own limits. */
  engine: z.string().optional(),
  cause: Cause,
  at: z.number(),
  until: z.number(),
  times: z.number(),
});
export type Limit = z.infer<typeof Limit>;
