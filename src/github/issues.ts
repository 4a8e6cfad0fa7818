import * as z from 'zod';
import { rest, restList } from './api';
import { gh } from './gh';
import { isGitHubHost, type Repository } from './repository';

/** The end of an issue's address, on the web or in the API. Its host is never taken from a reply. */
const ADDRESS = /\/([\w.-]+)\/([\w.-]+)\/(?:issues|pull)\/(\d+)$/;
const address = z
  .string()
  .regex(ADDRESS)
  .transform((url) => {
    const [, owner = '', name = '', number] = ADDRESS.exec(url) ?? [];
    return { owner, name, number: Number(number) };
  });

const issueSchema = z
  .object({
    html_url: address,
    title: z.string(),
    body: z.string().nullish(),
    state: z.string(),
    state_reason: z.string().nullish(),
    user: z.object({ login: z.string() }).nullable(),
    pull_request: z.object({}).nullish(),
    parent_issue_url: address.nullish(),
    sub_issues_summary: z.object({ total: z.number() }).nullish(),
    issue_dependencies_summary: z.object({ total_blocked_by: z.number() }).nullish(),
  })
  .transform((issue) => ({
    ...issue.html_url,
    title: issue.title,
    body: issue.body ?? '',
    open: issue.state === 'open',
    dropped: issue.state_reason === 'not_planned' || issue.state_reason === 'duplicate',
    author: issue.user?.login,
    isPull: !!issue.pull_request,
    parent: issue.parent_issue_url ?? undefined,
    /** A count is undefined if the server gives none. */
    counts: {
      sub_issues: issue.sub_issues_summary?.total,
      'dependencies/blocked_by': issue.issue_dependencies_summary?.total_blocked_by,
    },
  }));
export type Issue = z.output<typeof issueSchema>;
export type Relation = keyof Issue['counts'];

type At = Repository & { number: number };

/** An issue that has moved is answered from its new place. */
export const readIssue = (at: At): Promise<Issue> => rest(at, `issues/${at.number}`, issueSchema);

export const relatedIssues = (at: At, relation: Relation): Promise<Issue[]> =>
  restList(at, `issues/${at.number}/${relation}`, z.array(issueSchema));

/** The open issues, oldest first. GitHub lists pull requests among them. */
export async function labelledIssues(repository: Repository, label: string): Promise<Issue[]> {
  const query = { labels: label, state: 'open', sort: 'created', direction: 'asc' };
  const listed = await restList(repository, 'issues', z.array(issueSchema), { query });
  return listed.filter(({ isPull }) => !isPull);
}

/** Asks nothing of the network. A pasted address may name any host, and gh would ask one that it has no token for. */
export const isSignedIn = async (host: string): Promise<boolean> =>
  (await gh(['auth', 'token', '--hostname', host])).code === 0 && isGitHubHost(host);
