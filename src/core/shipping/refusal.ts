import type { Cause } from '../run/run';

/** What a card was built on that is not being shipped with it. */
export interface LeftBehind {
  cards: string[];
  /** The subjects of the person's own commits. */
  commits: string[];
}

export type ShipRefusal =
  | { kind: 'no-remote' }
  | { kind: 'remote-unreachable'; remote: string; detail: string }
  | { kind: 'unknown-base'; remote: string; base: string }
  | { kind: 'nothing-to-ship' }
  | { kind: 'no-work-to-ship'; id: string }
  | { kind: 'already-shipped'; ids: string[]; base: string }
  | { kind: 'several-pulls'; groups: string[][] }
  /** `onto` is the base, or the pull request's branch once there is one. */
  | {
      kind: 'cannot-ship';
      id: string;
      onto: string;
      cause: Cause;
      shipping: string[];
      behind: LeftBehind;
    }
  | { kind: 'base-fails'; onto: string; cause: Cause }
  | { kind: 'branch-moved'; branch: string }
  | { kind: 'push-refused'; remote: string; branch: string; detail: string }
  | { kind: 'pull-ended'; url: string }
  | { kind: 'pushed-only'; branch: string; why: string };
