import * as z from 'zod';
import { Usage } from '../run/events';
import { stored, storedName } from '../stored';

export const Condition = stored({ text: z.string(), met: z.boolean(), evidence: z.string() });
export type Condition = z.infer<typeof Condition>;

export const Finding = stored({ text: z.string(), evidence: z.string(), blocking: z.boolean() });
export type Finding = z.infer<typeof Finding>;

/** Why a card counts as done, beside the run's checks. It is about one version of the work: a new commit starts it afresh. */
export const Proof = stored({
  /** Absent outside git. */
  commit: z.string().optional(),
  /** Absent when the card has no tests, or only tests. */
  testsFailedBefore: z.boolean().optional(),
  conditions: z.array(Condition),
  findings: z.array(Finding).optional(),
  reviewer: z.string().optional(),
  /** It landed on the person's word. */
  accepted: z.boolean().optional(),
});
export type Proof = z.infer<typeof Proof>;

/** What a run's reviews took, all rounds together. */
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
    'dependency' | 'migration' | 'removed-tests' | 'bad-evidence' | 'checkout' | 'kept' | 'later-edits'
  >(),
  items: z.array(z.string()),
  /** Where those files are. */
  folder: z.string().optional(),
});
export type Flag = z.infer<typeof Flag>;
