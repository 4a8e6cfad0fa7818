import type { Change } from '../../core/review/check-tampering';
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
  /** A file's text before the card's work, and with it. Empty where there is none. */
  texts(path: string): Promise<[string, string]>;
  /** Makes the work safe, ready to be checked. Returns what prevented that. */
  save(work: Work): Promise<Setback | undefined>;
  /** The saved work as a commit, and as a patch. Outside git there is neither. */
  commit(): Promise<string | undefined>;
  patch(): Promise<string | undefined>;
  check(): Promise<Failure[]>;
  /** Whether a check fails when, of all the work, only these files are there. Undefined if that cannot be tried. */
  failsWithOnly(paths: string[]): Promise<boolean | undefined>;
  /** Which of these checks fail without the card's work. */
  failedBefore(commands: string[]): Promise<string[]>;
  /** `recheck` is for work that had to be merged with something newer. Returns what prevented landing. */
  land(recheck: () => Promise<Setback | undefined>): Promise<Setback | undefined>;
}
