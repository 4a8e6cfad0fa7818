import type { Cause } from '../../core/run/run';
import type { Work, Workplace } from '../workplaces/workplace';

/** The input of every stage: what the stages before it have left. */
export interface Progress {
  /** Opened by `prepare`. */
  place: Workplace;
  /** The card's changes, as `prepare` or `author` last found them. */
  work: Work;
  /** What the author is to mend next. */
  observation?: Cause;
}
