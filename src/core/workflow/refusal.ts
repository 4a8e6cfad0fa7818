export type WorkflowRefusal =
  | { kind: 'unknown-workflow'; name: string; known: string[] }
  | { kind: 'invalid-workflow'; file: string; detail: string };
