export type PlanRefusal =
  { kind: 'no-tasks' } | { kind: 'plan-too-large'; limit: number } | { kind: 'plan-too-deep'; limit: number };
