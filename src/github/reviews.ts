import * as z from 'zod';
import { connectionOf, graphqlList } from './api';
import type { Repository } from './repository';

const PAGE = 'pageInfo { hasNextPage endCursor }';
const REMARK = 'id body url isMinimized viewerDidAuthor state author { __typename login }';
const COMMENTS = `nodes { ${REMARK} diffHunk } ${PAGE}`;

const remarkSchema = z
  .object({
    id: z.string(),
    body: z.string(),
    url: z.string(),
    isMinimized: z.boolean(),
    viewerDidAuthor: z.boolean(),
    state: z.string(),
    author: z.object({ __typename: z.string(), login: z.string() }).nullable(),
    diffHunk: z.string().optional(),
  })
  .transform(({ author, ...remark }) => ({
    ...remark,
    // An app's name is given without its suffix, and so may be some user's too.
    author: !author ? undefined : author.__typename === 'User' ? author.login : `${author.login}[bot]`,
  }));
/** A review, or a comment in one of its threads. A deleted account leaves it without an author. */
export type Remark = z.output<typeof remarkSchema>;

const threadSchema = z.object({
  id: z.string(),
  isResolved: z.boolean(),
  path: z.string(),
  line: z.number().nullable(),
  comments: connectionOf(remarkSchema),
});

export interface Thread {
  id: string;
  path: string;
  /** Null if the comment is on the whole file, or its line has changed since. */
  line: number | null;
  comments: Remark[];
}

/** Neither hidden by a maintainer, nor a draft that only its author sees. */
const isShown = ({ isMinimized, state }: Remark): boolean => !isMinimized && state !== 'PENDING';

function listOnPull<T>(
  { host, owner, name }: Repository,
  number: number,
  field: string,
  selection: string,
  node: z.ZodType<T>,
): Promise<T[]> {
  const query = `query($owner: String!, $name: String!, $number: Int!, $after: String) {
    repository(owner: $owner, name: $name) { pullRequest(number: $number) {
      list: ${field}(first: 50, after: $after) { nodes { ${selection} } ${PAGE} } } } }`;
  const page = z
    .object({ repository: z.object({ pullRequest: z.object({ list: connectionOf(node) }) }) })
    .transform(({ repository }) => repository.pullRequest.list);
  return graphqlList(host, query, { owner, name, number }, page);
}

export async function unresolvedThreads(repository: Repository, number: number): Promise<Thread[]> {
  const selection = `id isResolved path line comments(first: 20) { ${COMMENTS} }`;
  const listed = await listOnPull(repository, number, 'reviewThreads', selection, threadSchema);
  const threads = [];
  for (const { id, path, line, comments } of listed.filter(({ isResolved }) => !isResolved)) {
    const all = comments.pageInfo.hasNextPage ? await commentsOf(repository, id) : comments.nodes;
    threads.push({ id, path, line, comments: all.filter(isShown) });
  }
  return threads;
}

function commentsOf({ host }: Repository, id: string): Promise<Remark[]> {
  const query = `query($id: ID!, $after: String) { node(id: $id) {
    ... on PullRequestReviewThread { comments(first: 100, after: $after) { ${COMMENTS} } } } }`;
  const page = z
    .object({ node: z.object({ comments: connectionOf(remarkSchema) }) })
    .transform(({ node }) => node.comments);
  return graphqlList(host, query, { id }, page);
}

/** Those that still stand: a later approval by the same person ends one, and so does a dismissal. */
export async function changeRequests(repository: Repository, number: number): Promise<Remark[]> {
  const reviews = await listOnPull(repository, number, 'latestOpinionatedReviews', REMARK, remarkSchema);
  return reviews.filter((review) => review.state === 'CHANGES_REQUESTED' && isShown(review));
}
