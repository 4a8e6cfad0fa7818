import { t } from '@vscode/l10n';
import type { Issue } from '../../../github/issues';
import { digestOf } from '../../digest-of';
import { ARCHIVED, DONE, OPEN, paragraphs, type Task } from '../task';
import { keyOf } from './address';
import { readConditions } from './conditions';
import type { Member } from './gather';

/** A parent waits for its sub-issues. A blocker with no card is left out if it is closed, and else pauses the card. */
export function tasksOf(
  members: ReadonlyMap<string, Member>,
  request: string,
  isTrusted: (issue: Issue) => boolean,
): Task[] {
  return [...members].map(([id, { issue, parent, subIssues, blockers, formerKey, asked }]) => {
    const { body, doneWhen } = readConditions(issue.body);
    // A stranger's title must not reach an agent by way of a card that needs no approval.
    const whole = parent ? `${keyOf(parent)} ${isTrusted(parent) ? parent.title : ''}`.trim() : '';
    const outside = blockers.filter((each) => issue.open && each.open && !members.has(keyOf(each)));
    return {
      id,
      title: issue.title,
      body: paragraphs(body, whole && t('Part of: {0}', whole)),
      sourceText: paragraphs(body, whole),
      doneWhen,
      after: [...blockers, ...subIssues].map(keyOf).filter((key) => members.has(key)),
      ...(issue.open ? OPEN : issue.dropped ? ARCHIVED : DONE),
      issue: {
        formerKey,
        subIssues: subIssues.map(keyOf),
        outside: [...new Set(outside.map(keyOf))],
        via: asked ? [request] : [],
        untrusted: isTrusted(issue) ? undefined : digestOf([issue.title, body, doneWhen]),
      },
    };
  });
}
