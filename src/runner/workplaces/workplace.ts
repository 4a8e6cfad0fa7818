import type { Change } from '../../core/run/check-tampering';
import type { Setback } from '../../core/run/stages';
import type { Failure } from '../commands';

export interface Work {
  /** The same whenever the files are. */
  fingerprint: string;
  changes: Change[];
  /** Changed repositories within this one, whose files cannot land. */
  nested?: { path: string; added: boolean }[];
}

/** Where an editing run works: a worktree of its own, or, outside git, the folder itself. */
export interface Workplace {
  folder: string;
  /** `leftBehind` names paths that are no work. Returns what the first attempt has to mend. */
  open(leftBehind: string[]): Promise<Setback | undefined>;
  look(): Promise<Work>;
  /** The text of package.json before the card's work. */
  manifestBefore(): Promise<string>;
  /** Makes the work safe, ready to be checked. Returns what prevented that. */
  save(work: Work): Promise<Setback | undefined>;
  check(): Promise<Failure[]>;
  /** Which of these checks fail without the card's work. */
  failedBefore(commands: string[]): Promise<string[]>;
  /** `recheck` is for work that had to be merged with something newer. Returns what prevented landing. */
  land(recheck: () => Promise<Setback | undefined>): Promise<Setback | undefined>;
}
