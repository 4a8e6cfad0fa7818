import { createHash } from 'node:crypto';
import { openProject, type Project } from '../../src/app/project';
import { addCards, type NewCard } from '../../src/core/board/edits';
import { JUNRO, PERSON, record } from '../../src/core/board/journal';
import type { Run } from '../../src/core/run/run';
import { DIST } from './stage';
import type { Task } from './tasks';

/** The id of a task's card in a repository named `shop`. */
export const idOf = (task: Task): string => `sh${task.number}`;

/** Gives a repository the board that it would have after Junro had run each task that is done. */
export async function fillBoard(root: string, tasks: Task[]): Promise<Project> {
  const project = await openProject(root, DIST);
  const at = Date.now();
  await project.store.update((board) => {
    for (const card of addCards(board, tasks.map(cardOf), { who: PERSON, at }))
      for (const { outcome } of card.runs) record(board, { who: JUNRO, at }, 'ended', [card.id], outcome);
  });
  return project;
}

const cardOf = (task: Task): NewCard => ({
  key: String(task.number),
  title: task.title,
  body: task.body,
  doneWhen: task.doneWhen,
  workflow: 'build',
  workflowReason: { rule: 'change', evidence: 'Add' },
  origin: { kind: 'person' },
  after: task.after.map(String),
  status: task.done ? 'done' : 'open',
  runs: task.done ? [landedRun(task)] : [],
});

function landedRun(task: Task): Run {
  const hash = createHash('sha1').update(task.title).digest('hex');
  const startedAt = Date.UTC(2025, 0, 1) + task.number * 600_000;
  return {
    id: `${idOf(task)}-${hash.slice(0, 8)}`,
    workflow: 'build',
    edits: true,
    agent: 'claude',
    mode: 'supervised',
    startedAt,
    step: 'landing',
    attempt: 1,
    attempts: 10,
    auto: true,
    sessionId: hash.slice(4),
    usage: { turns: 14, tokens: 48_000 + task.number, costUsd: 0.42 },
    commit: hash,
    files: [`src/list${task.number}.ts`, `test/list${task.number}.test.ts`],
    checks: [{ name: 'test', passed: true }],
    endedAt: startedAt + 300_000,
    outcome: 'landed',
    summary: 'The list now takes a cursor and returns the next one. Added tests for the first and last page.',
  };
}
