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
  /** The source no longer has the task. */
  removed: z.boolean().optional(),
});
export type ImportedTask = z.infer<typeof ImportedTask>;
