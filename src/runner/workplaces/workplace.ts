import type { Checked } from '../../app/checking/checks';
import type { Change } from '../../core/review/check-tampering';
import type { Setback } from '../../core/run/stages';
import type { CardWorktree } from '../../git/card-worktree';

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
  /** Once it is open, in git. */
  worktree?: CardWorktree;
  /** The work as `save` committed it. Outside git there is no commit. */
  commit?: string;
  /** `leftBehind` names paths that are no work. */
  open(leftBehind: string[]): Promise<void>;
  /** Brings what has landed meanwhile into the author's folder. Returns what there then is to mend. */
  catchUp(): Promise<Setback | undefined>;
  /** Adds to a setback what only the workplace knows of it. */
  explain(setback: Setback): Promise<Setback>;
  look(): Promise<Work>;
  /** Makes the work safe, ready to be checked. Returns what prevented that. */
  save(work: Work): Promise<Setback | undefined>;
  /** A file's text before the saved work, and with it. Empty where there is none. */
  texts(path: string): Promise<[string, string]>;
  patch(): Promise<string | undefined>;
  check(): Promise<Checked>;
  /** Whether a check fails when, of all the work, only these files are there. Undefined if that cannot be tried. */
  failsWithOnly(paths: string[]): Promise<boolean | undefined>;
  /** The commands that fail without the card's work. */
  failingBefore(): Promise<string[]>;
  /** `recheck` is for work that had to be merged with something newer. Returns what prevented landing. */
  land(recheck: () => Promise<Setback | undefined>): Promise<Setback | undefined>;
}
