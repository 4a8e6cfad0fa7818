import type { Block } from '../outline/block';

/** One way of writing tasks down. */
export interface Form {
  /** Names the block's series, or returns undefined if it is not of this form. Blocks of one series form one candidate. */
  series(block: Block): string | undefined;
  /** A form with a higher weight is more likely to hold the tasks than other forms in the same text. */
  weight: number;
  /** When forms are nested, the inner one holds the tasks if its `innerRank` is above the outer one's `outerRank`. */
  innerRank: number;
  outerRank: number;
  /** This form is also used for other things, so a list counts only if it reads like work or is titled as the plan. */
  needsActions?: boolean;
}
