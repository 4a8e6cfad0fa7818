import type { BoardRefusal } from './board/refusal';
import type { GitHubRefusal } from './github-refusal';
import type { PlanRefusal } from './plan/refusal';
import type { RunRefusal } from './run/refusal';
import type { ShipRefusal } from './shipping/refusal';
import type { WorkflowRefusal } from './workflow/refusal';

/** Why Junro declined to do something. It is data: `app/wording` puts it in the reader's language. */
export type Refusal = BoardRefusal | GitHubRefusal | PlanRefusal | RunRefusal | ShipRefusal | WorkflowRefusal;

export function refuse(refusal: Refusal): never {
  throw Object.assign(new Error(JSON.stringify(refusal)), { refusal });
}

/** By shape, not by class: a refusal may come from a lazily loaded bundle with its own copy of this file. */
export function refusalOf(error: unknown): Refusal | undefined {
  return error instanceof Error && 'refusal' in error ? (error.refusal as Refusal) : undefined;
}
