import { refuse } from '../../../core/refusal';
import type { Issue } from '../../../github/issues';
import type { Earlier } from '../unrecorded';
import { issueOf, keyOf } from './address';
import type { IssueReader } from './reader';

const MOST_ISSUES = 1000;

/** An issue that is to have a card. It reads the same whichever import finds it, so that imports do not undo each other. */
export interface Member {
  issue: Issue;
  parent?: Issue;
  subIssues: Issue[];
  /** Its own blockers, and those of the issues that it is part of. */
  blockers: Issue[];
  /** The key under which it was imported, before it was transferred or its repository was renamed. */
  formerKey?: string;
  /** The person asked for it. The others are here only to keep their cards up to date. */
  asked?: boolean;
}

export interface Gathered {
  /** By key, with each sub-issue before its parent. */
  members: Map<string, Member>;
  /** Earlier issues that can no longer be read. */
  vanished: Earlier[];
}

/** Finds the sub-issues of `roots`, and the issues on the board that the same import brought or that are linked to these. */
export async function gather(
  reader: IssueReader,
  roots: readonly Issue[],
  earlier: readonly Earlier[],
  request: string,
): Promise<Gathered> {
  const members = new Map<string, Member>();
  const entered = new Set<string>();
  const add = async (issue: Issue, asked?: boolean): Promise<void> => {
    if (entered.has(keyOf(issue))) return;
    if (entered.add(keyOf(issue)).size > MOST_ISSUES) refuse({ kind: 'github-too-many', limit: MOST_ISSUES });
    const subIssues = await reader.related(issue, 'sub_issues');
    for (const each of subIssues) await add(each, asked);
    const [parent] = await reader.ancestors(issue);
    members.set(keyOf(issue), { issue, parent, subIssues, blockers: await blockersOf(reader, issue), asked });
  };
  for (const root of roots) await add(root, true);

  const known = new Set(earlier.map(({ key }) => key));
  const unread = new Set(earlier);
  const vanished: Earlier[] = [];
  for (let due = dueOf(unread, members, known, request); due.length > 0;) {
    for (const task of due) {
      unread.delete(task);
      const address = !members.has(task.key) && issueOf(task);
      if (!address) continue;
      const issue = await reader.find(address);
      if (issue) await add(issue);
      else vanished.push(task);
      const moved = issue && !known.has(keyOf(issue)) && members.get(keyOf(issue));
      if (moved) moved.formerKey = task.key;
    }
    due = dueOf(unread, members, known, request);
  }
  return { members, vanished };
}

/** The earlier issues that have to be read again. */
function dueOf(
  unread: ReadonlySet<Earlier>,
  members: ReadonlyMap<string, Member>,
  known: ReadonlySet<string>,
  request: string,
): Earlier[] {
  const all = [...members.values()];
  const blockers = all.flatMap((member) => member.blockers);
  const blocking = new Set(blockers.map(keyOf));
  const unknown = [...all.map(({ issue }) => issue), ...blockers].filter((each) => !known.has(keyOf(each)));
  const titles = new Set(unknown.map(({ title }) => title.trim()));
  const numbers = new Set(unknown.map(({ number }) => number));
  // A transfer keeps the title, and a repository's new name keeps the number. GitHub then says whether it is the same issue.
  const mayHaveMoved = (task: Earlier): boolean =>
    titles.has(task.title ?? '') || numbers.has(issueOf(task)?.number ?? 0);
  return [...unread].filter(
    (task) =>
      blocking.has(task.key) ||
      (task.status === 'open' && task.via?.includes(request)) ||
      task.outside?.some((key) => members.has(key)) ||
      mayHaveMoved(task),
  );
}

async function blockersOf(reader: IssueReader, issue: Issue): Promise<Issue[]> {
  const blockers = [...(await reader.related(issue, 'dependencies/blocked_by'))];
  for (const ancestor of await reader.ancestors(issue)) {
    for (const blocker of await reader.related(ancestor, 'dependencies/blocked_by')) {
      // An issue that is blocked by one of its own parts says nothing about the others.
      const isPart = (await reader.ancestors(blocker)).some((each) => keyOf(each) === keyOf(ancestor));
      if (!isPart) blockers.push(blocker);
    }
  }
  return blockers;
}
