import { t } from '@vscode/l10n';
import { refuse } from '../../../core/refusal';
import { type Issue, isSignedIn, labelledIssues, readIssue } from '../../../github/issues';
import { canWrite } from '../../../github/permissions';
import { findRemotes } from '../../../github/remotes';
import type { Repository } from '../../../github/repository';
import type { Project } from '../../project';
import { importTasks } from '../import';
import { type Imported, nothingImported } from '../merge';
import { unrecordedTasks } from '../unrecorded';
import { type IssueAddress, keyOf, type LabelAddress, readAddress, sameName, sourceOf } from './address';
import { gather, type Member } from './gather';
import { IssueReader } from './reader';
import { tasksOf } from './tasks';

/** The address of an issue or a label, or the name of a label in the project's own repository. */
export type IssueRequest = { url: string } | { label: string };

/** Everything is read before the board is touched, so a failure on the way changes nothing. */
export async function importIssues(
  project: Project,
  given: IssueRequest,
  signal?: AbortSignal,
): Promise<Imported> {
  const home = project.git ? (await findRemotes(project.root))?.github : undefined;
  if (home === 'no-gh') refuse({ kind: 'gh-missing' });
  const own = typeof home === 'object' ? home.base : undefined;
  const address =
    'url' in given
      ? (readAddress(given.url) ?? refuse({ kind: 'not-an-issue', text: given.url }))
      : { ...(own ?? refuse({ kind: 'label-needs-repository' })), label: given.label.trim() };
  const { host } = address;
  if (!(await isSignedIn(host))) refuse({ kind: 'github-signed-out', host });

  const source = sourceOf(host);
  const board = await project.store.read();
  const earlier = [...(board.imported ?? []), ...unrecordedTasks(board)].filter(
    (task) => task.source === source,
  );
  const request = nameOf(address).toLowerCase();
  const reader = new IssueReader(host, signal);
  const { members, vanished } = await gather(reader, await rootsOf(address), earlier, request);
  if ('label' in address && members.size === 0 && !earlier.some(({ via }) => via?.includes(request)))
    refuse({
      kind: 'no-labelled-issues',
      label: address.label,
      repository: `${address.owner}/${address.name}`,
    });

  const isTrusted = await trustIn(own?.host === host ? own : undefined, [...members.values()], signal);
  const tasks = tasksOf(members, request, isTrusted);
  const imported =
    tasks.length > 0 ? await importTasks(project, tasks, source, host, signal) : nothingImported();
  const open = new Set(board.cards.filter(({ status }) => status === 'open').map(({ id }) => id));
  for (const { card: id, key } of vanished.filter(({ card }) => open.has(card)))
    imported.clashes.push({ id, message: t('It was kept here, though GitHub no longer shows {0}.', key) });
  if (reader.lacking.has('sub_issues'))
    imported.notes.push(t('{0} does not give sub-issues, so none were imported.', host));
  if (reader.lacking.has('dependencies/blocked_by'))
    imported.notes.push(t('{0} does not give "blocked by" links. Check the order of the cards.', host));
  return imported;
}

const nameOf = (address: IssueAddress | LabelAddress): string =>
  'label' in address ? `${address.owner}/${address.name} ${address.label}` : keyOf(address);

async function rootsOf(address: IssueAddress | LabelAddress): Promise<Issue[]> {
  // GitHub takes an empty label for no filter at all.
  if ('label' in address) return address.label ? labelledIssues(address, address.label) : [];
  const issue = await readIssue(address);
  return issue.isPull ? refuse({ kind: 'not-an-issue', text: keyOf(issue) }) : [issue];
}

/**
 * An issue is trusted if its author can write to the project's repository. Whoever owns the issue's own repository can
 * edit its text too, so that must be the same owner.
 */
async function trustIn(
  home: Repository | undefined,
  members: readonly Member[],
  signal?: AbortSignal,
): Promise<(issue: Issue) => boolean> {
  if (!home) return () => false;
  const authorOf = (issue?: Issue): string | undefined =>
    issue && sameName(issue.owner, home.owner) ? issue.author : undefined;
  const writers = new Set<string | undefined>();
  for (const author of new Set(members.flatMap(({ issue, parent }) => [authorOf(issue), authorOf(parent)]))) {
    signal?.throwIfAborted();
    if (author && (await canWrite(home, author))) writers.add(author);
  }
  return (issue) => writers.has(authorOf(issue));
}
