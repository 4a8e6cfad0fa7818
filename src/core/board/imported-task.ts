import * as z from 'zod';
import { stored } from '../stored';

/**
 * What another tool last said about one task. The next import is compared with this. It outlives the card, so that a
 * deleted card stays deleted. Long texts are kept as digests.
 */
export const ImportedTask = stored({
  source: z.string(),
  /** The task's id in its source. */
  key: z.string(),
  card: z.string(),
  title: z.string(),
  body: z.string(),
  /** The body without Junro's own sentences, which depend on the language of whoever imports. */
  sourceText: z.string(),
  doneWhen: z.string(),
  /** These are card ids. */
  after: z.array(z.string()),
  status: z.string(),
  paused: z.boolean(),
  /** The cards of an issue's sub-issues. */
  subIssues: z.array(z.string()).optional(),
  /** The keys of the open issues that block it, and that have no card. */
  outside: z.array(z.string()).optional(),
  /** The imports that brought an issue. Repeating one reads the issue again, even if it is no longer listed. */
  via: z.array(z.string()).optional(),
  /** A digest of the text, if its author cannot write to the repository. */
  untrusted: z.string().optional(),
  /** The source no longer has the task. */
  removed: z.boolean().optional(),
});
export type ImportedTask = z.infer<typeof ImportedTask>;
