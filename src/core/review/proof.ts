import * as z from 'zod';
import { Usage } from '../run/events';
import { stored, storedName } from '../stored';

export const Condition = stored({ text: z.string(), met: z.boolean(), evidence: z.string() });
export type Condition = z.infer<typeof Condition>;

export const Finding = stored({ text: z.string(), evidence: z.string(), blocking: z.boolean() });
export type Finding = z.infer<typeof Finding>;

/** The evidence, besides the checks, that a card is done. It describes one commit, so a new commit resets it. */
export const Proof = stored({
  /** This is absent outside git. */
  commit: z.string().optional(),
  /** This is absent when the card changes no tests, or changes only tests. */
  testsFailedBefore: z.boolean().optional(),
  conditions: z.array(Condition),
  findings: z.array(Finding).optional(),
  reviewer: z.string().optional(),
  /** The work landed because the person accepted it. */
  accepted: z.boolean().optional(),
});
export type Proof = z.infer<typeof Proof>;

/** Totals for all the review rounds of a run. */
export const Review = stored({
  agent: z.string(),
  model: z.string().optional(),
  sessions: z.number(),
  ms: z.number(),
  usage: Usage,
});
export type Review = z.infer<typeof Review>;

export const Flag = stored({
  kind: storedName<
    | 'dependency'
    | 'migration'
    | 'removed-tests'
    | 'bad-evidence'
    | 'checkout'
    | 'kept'
    | 'later-edits'
    | 'denied-edits'
  >(),
  items: z.array(z.string()),
  /** The folder that holds the flagged files. */
  folder: z.string().optional(),
});
export type Flag = z.infer<typeof Flag>;
