export type PlanRefusal =
  | { kind: 'no-tasks' }
  | { kind: 'plan-too-large'; limit: number }
  | { kind: 'plan-too-many-lines'; limit: number }
  | { kind: 'plan-too-deep'; limit: number }
  | { kind: 'plan-too-many-tasks'; limit: number }
  | { kind: 'unknown-level'; level: number; levels: number }
  | { kind: 'no-sub-steps'; title: string }
  | { kind: 'no-split-to-undo' }
  | { kind: 'refinement-failed'; detail?: string }
  | { kind: 'unusable-refinement' };
