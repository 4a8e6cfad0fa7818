export type RunRefusal =
  | { kind: 'unknown-agent'; name: string; known: string[] }
  | { kind: 'agent-missing'; name: string; install: string }
  | { kind: 'agent-signed-out'; name: string; signIn: string };
