import type { Cause } from './run';

export type RunRefusal =
  | { kind: 'unknown-agent'; name: string; known: string[] }
  | { kind: 'agent-missing'; name: string; install: string }
  | { kind: 'agent-signed-out' | 'no-subscription'; name: string; signIn: string }
  | { kind: 'node-too-old'; version: string; needed: string }
  | { kind: 'narrow-environment' }
  | { kind: 'no-api-key'; name: string }
  | { kind: 'agent-too-old'; name: string; version: string; needed: string; install: string }
  | { kind: 'codex-sandbox-off'; file: string }
  | { kind: 'invalid-config'; file: string; detail: string }
  | { kind: 'stale-run'; id: string }
  | { kind: 'not-your-run'; id: string }
  | { kind: 'already-finished'; id: string }
  | { kind: 'plain-claim'; id: string }
  | { kind: 'not-taken-over'; id: string }
  | { kind: 'not-opened'; id: string; detail: string }
  | { kind: 'not-connected'; name: string; detail: string }
  | { kind: 'answer-needed'; id: string }
  | { kind: 'no-question'; id: string }
  | { kind: 'empty-reply'; id: string }
  | { kind: 'nothing-to-allow'; id: string; agent: string; custom: boolean }
  | { kind: 'no-reviewer'; detail: string }
  | { kind: 'cannot-start'; id: string; detail: string }
  | { kind: 'not-running'; id: string }
  | { kind: 'nothing-to-review'; id: string }
  | { kind: 'unusable-replan' }
  | { kind: 'replan-too-late'; ids: string[] }
  | { kind: 'no-report'; id: string }
  | { kind: 'no-such-lines'; place: string }
  | EngineRefusal
  | GitRefusal;

/** About the engine that a run is sent to. */
export type EngineRefusal =
  | { kind: 'unknown-engine'; name: string; known: string[] }
  | { kind: 'engine-missing'; name: string; program: string }
  | { kind: 'engine-version'; name: string; there: string; here: string }
  | { kind: 'engine-refused' | 'engine-lost'; name: string; detail: string }
  | { kind: 'engine-needs-git'; name: string };

/** About the repository, and the work that lands in it. */
export type GitRefusal =
  | { kind: 'not-landed'; id: string }
  | { kind: 'needs-git' }
  | { kind: 'git-missing' }
  | { kind: 'git-failed'; command: string; detail: string }
  | { kind: 'no-commit' }
  | { kind: 'no-git-identity' }
  | { kind: 'no-branch' }
  | { kind: 'landed-checked-out'; folder: string }
  | { kind: 'branch-apart'; branch: string; cause: Cause }
  | { kind: 'no-worktree'; folder: string; detail: string }
  | { kind: 'cannot-sign'; detail: string }
  | { kind: 'uncommitted-file'; file: string }
  | { kind: 'work-missing' | 'work-apart'; id: string; branch: string }
  | { kind: 'apply-cut-short'; detail: string }
  | { kind: 'apply-left-half' }
  | { kind: 'has-dependents'; id: string; ids: string[] }
  | { kind: 'revert-fails'; id: string; cause: Cause }
  | { kind: 'other-branch'; branch: string }
  | { kind: 'checkout-in-the-way'; detail: string }
  | { kind: 'revert-conflict'; id: string; files: string[] };
