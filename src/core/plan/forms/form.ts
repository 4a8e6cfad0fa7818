import type { Block } from '../outline/block';

/** One way of writing tasks down. */
export interface Form {
  /** Undefined if the block is not of this form. Blocks with the same series name are candidates together. */
  series(block: Block): string | undefined;
  /** How surely text of this form is the plan, against other forms elsewhere in the text. */
  weight: number;
  /** When one form sits inside another, the inner one is the task level if its `claim` is above the outer one's `hold`. */
  claim: number;
  hold: number;
  /** The form is used for much besides tasks, so each list of it must read like work or be announced as the plan. */
  needsActions?: boolean;
}
