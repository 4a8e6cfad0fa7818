export type BoardRefusal =
  | { kind: 'unknown-card'; id: string }
  | { kind: 'empty-title' }
  | { kind: 'too-long'; field: 'title' | 'body' | 'doneWhen'; limit: number }
  | { kind: 'too-many-cards'; limit: number }
  | { kind: 'too-much-text'; limit: number }
  | { kind: 'self-prerequisite'; id: string }
  | { kind: 'unknown-prerequisite'; id: string }
  | { kind: 'too-many-prerequisites'; id: string; limit: number }
  | { kind: 'cycle'; loop: string[] }
  | { kind: 'not-ready'; id: string; group: string; waitingFor: string[] }
  | { kind: 'nothing-ready' }
  | { kind: 'still-running'; id: string }
  | { kind: 'has-work'; id: string }
  | { kind: 'already-begun'; id: string }
  | { kind: 'later-changes'; ids: string[] }
  | { kind: 'plan-changed' }
  | { kind: 'doubtful-revision'; ids: string[] }
  | { kind: 'no-proposal'; id: string }
  | { kind: 'unapproved'; id: string }
  | { kind: 'person-only'; verb: string }
  | { kind: 'store-corrupt'; file: string; detail: string }
  | { kind: 'store-missing'; file: string; backups: string }
  | { kind: 'store-newer'; file: string; format: number }
  | { kind: 'store-busy'; file: string; seconds: number }
  | { kind: 'store-unwritable'; file: string; code: string }
  | { kind: 'unreadable-file'; file: string; detail: string }
  | { kind: 'not-utf8'; file: string }
  | { kind: 'nothing-to-import'; path: string }
  | { kind: 'one-import-source' }
  | { kind: 'not-an-issue'; text: string }
  | { kind: 'label-needs-repository' }
  | { kind: 'no-labelled-issues'; label: string; repository: string }
  | { kind: 'invalid-import'; file: string; detail: string }
  | { kind: 'not-in-inbox'; id: string }
  | { kind: 'already-moving'; id: string; root: string }
  | { kind: 'not-damaged' }
  | { kind: 'no-backup'; folder: string };
