import type { Block } from '../outline/block';
import type { Mentions } from './mentions';
import type { Reference } from './references';
import type { Scope, Scopes } from './scopes';

/** What the plan says about order. */
export interface Statement {
  waiting: Scope[];
  /** If this is empty and `unknown` is not set, the plan says that there is no prerequisite. */
  after: Scope[];
  /** The statement also names something that the plan does not have. */
  unknown?: boolean;
  evidence: string;
  /** The statement is a passing remark, so it does not suggest that the plan lists all prerequisites. */
  inPassing?: boolean;
  /**
   * - `own` gives the prerequisites of what is waiting, so none are inferred.
   * - `partial` adds one ("2 blocks 5").
   * - `drawn` is as `own`, and `advice` (a critical path) as `partial`, unless the plan also gives the task's own
   *   prerequisites. They are then only a way to go about it, and their links count as inferred.
   * - `implied` gives all the prerequisites, as inferred links.
   */
  force: 'own' | 'partial' | 'drawn' | 'advice' | 'implied';
}

/** A line or fence of the plan, with what is known about its place. */
export interface Passage {
  block: Block;
  /** The block's text, without a list number that only counts the lines. */
  words: string;
  /** The task or group that contains the passage, or that the lines above it are about. */
  about?: Scope;
  inTask: boolean;
  /** The passage is in a section about dependencies or order. */
  inOrderSection: boolean;
  /** The passage is one line of a fence in such a section. The whole fence is a passage too. */
  fenced?: boolean;
}

export interface Source {
  passages: Passage[];
  scopes: Scopes;
  mentions: Mentions;
}

/** One way of stating prerequisites. */
export type StatementReader = (source: Source) => Statement[];

export const scopesIn = (references: Reference[]): Scope[] => references.flatMap(({ scopes }) => scopes);
export const hasUnknown = (references: Reference[]): boolean =>
  references.some(({ scopes, bare }) => scopes.length === 0 && !bare);

/** Arrows usually point from a prerequisite to a later task. If all point to earlier tasks, they mean "depends on". */
export function oriented(arrows: Statement[]): Statement[] {
  const start = ([scope]: Scope[]): number => scope?.tasks[0] ?? 0;
  const backwards = arrows.length > 1 && arrows.every(({ waiting, after }) => start(waiting) < start(after));
  return backwards
    ? arrows.map((arrow) => ({ ...arrow, waiting: arrow.after, after: arrow.waiting }))
    : arrows;
}
