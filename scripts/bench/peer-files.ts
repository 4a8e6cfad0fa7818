import type { Task } from './tasks';

export const TASK_MASTER_FILE = '.taskmaster/tasks/tasks.json';

export function taskMasterFiles(tasks: Task[]): Record<string, string> {
  const master = {
    tasks: tasks.map(({ number, title, body, doneWhen, after, done }) => ({
      id: number,
      title,
      description: body,
      details: '',
      testStrategy: doneWhen.join('\n'),
      status: done ? 'done' : 'pending',
      dependencies: after,
      priority: 'medium',
      subtasks: [],
    })),
    metadata: { version: '1.0.0', taskCount: tasks.length },
  };
  return {
    [TASK_MASTER_FILE]: JSON.stringify({ master }, null, 2),
    '.taskmaster/config.json': JSON.stringify({ global: { anonymousTelemetry: false } }),
  };
}

/** Its look at other branches and remotes is off, which is its fastest setting. */
const BACKLOG_CONFIG = `project_name: "shop"
default_status: "To Do"
statuses: ["To Do", "In Progress", "Done"]
remote_operations: false
check_active_branches: false
auto_commit: false
task_prefix: "task"
`;

export function backlogFiles(tasks: Task[]): Record<string, string> {
  const files = tasks.map(
    (task) => [`backlog/tasks/task-${task.number} - Paging.md`, backlogTask(task)] as const,
  );
  return { 'backlog/config.yml': BACKLOG_CONFIG, ...Object.fromEntries(files) };
}

const backlogTask = ({ number, title, body, doneWhen, after, done }: Task): string => `---
id: TASK-${number}
title: ${JSON.stringify(title)}
status: ${done ? 'Done' : 'To Do'}
assignee: []
created_date: '2025-01-01 09:00'
labels: []
dependencies: [${after.map((other) => `TASK-${other}`).join(', ')}]
ordinal: ${number * 1000}
---

## Description

<!-- SECTION:DESCRIPTION:BEGIN -->
${body}
<!-- SECTION:DESCRIPTION:END -->

## Acceptance Criteria
<!-- AC:BEGIN -->
${doneWhen.map((condition, index) => `- [ ] #${index + 1} ${condition}`).join('\n')}
<!-- AC:END -->
`;
