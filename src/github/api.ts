import * as z from 'zod';
import { refuse } from '../core/refusal';
import { gh } from './gh';
import { failureOfGh, failureOfReply, parseReply, type Reply } from './reply';
import type { Repository } from './repository';

export interface Request {
  method?: 'GET' | 'POST' | 'PATCH' | 'PUT' | 'DELETE';
  query?: Record<string, string>;
  /** Sent as JSON, on stdin. */
  body?: object;
}

/** A longer list is refused, since a part of it would be taken for the whole. */
const LIST_LIMIT = 1000;
const PAGE_SIZE = '100';

async function call(host: string, path: string, { method = 'GET', query, body }: Request): Promise<Reply> {
  // gh fills in `:owner` and `{repo}`, which cannot occur in an encoded query.
  const endpoint = query ? `${path}?${new URLSearchParams(query).toString()}` : path;
  const input = body ? ['--input', '-'] : [];
  const result = await gh(['api', '--hostname', host, '--method', method, '--include', ...input, endpoint], {
    input: JSON.stringify(body),
  });
  const reply = parseReply(result.stdout) ?? refuse(failureOfGh(host, result));
  const failure = failureOfReply(host, reply, Date.now());
  if (failure) refuse(failure);
  // The connection can also break after the headers.
  return result.code === 0 ? reply : refuse(failureOfGh(host, result));
}

function read<T>(host: string, schema: z.ZodType<T>, body: unknown): T {
  const { success, data, error } = schema.safeParse(body);
  return success
    ? data
    : refuse({ kind: 'github-failed', host, detail: z.prettifyError(error).slice(0, 300) });
}

export const endpointOf = ({ owner, name }: Repository, path: string): string =>
  ['repos', owner, name, ...path.split('/').filter(Boolean)].map(encodeURIComponent).join('/');

/** `path` is below the repository, such as `pulls/7`, and is not yet encoded. */
export async function rest<T>(
  repository: Repository,
  path: string,
  schema: z.ZodType<T>,
  request: Request = {},
): Promise<T> {
  return read(
    repository.host,
    schema,
    (await call(repository.host, endpointOf(repository, path), request)).body,
  );
}

/** Every page of a list. `page` reads one page's items: `z.array(item)`, or a transform of the object that holds them. */
export async function restList<T>(
  repository: Repository,
  path: string,
  page: z.ZodType<T[]>,
  { query = {}, limit = LIST_LIMIT }: { query?: Request['query']; limit?: number } = {},
): Promise<T[]> {
  const { host } = repository;
  return collect<T, Request['query']>(limit, async (next = { ...query, per_page: PAGE_SIZE }) => {
    const { headers, body } = await call(host, endpointOf(repository, path), { query: next });
    // Only the link's query is followed, so that the person's token goes to no other address.
    const link = /\?([^>]*)>; rel="next"/.exec(headers.link ?? '')?.[1];
    return {
      items: read(host, page, body),
      next: link ? Object.fromEntries(new URLSearchParams(link)) : undefined,
    };
  });
}

/** `schema` reads the reply's `data`. Any error in the reply is a refusal. */
export async function graphql<T>(
  host: string,
  query: string,
  variables: object,
  schema: z.ZodType<T>,
): Promise<T> {
  const { body } = await call(host, 'graphql', { method: 'POST', body: { query, variables } });
  return read(host, z.object({ data: schema }), body).data;
}

export interface Connection<T> {
  nodes: T[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

/** Reads `{ nodes { … } pageInfo { hasNextPage endCursor } }`. A node that the account may not see is left out. */
export const connectionOf = <T>(node: z.ZodType<T>): z.ZodType<Connection<T>> =>
  z.object({
    nodes: z.array(node.nullable()).transform((nodes) => nodes.filter((each): each is T => each !== null)),
    pageInfo: z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() }),
  });

/** Every page of a connection. The query takes `$after: String`, and `page` transforms its `data` to the connection. */
export function graphqlList<T>(
  host: string,
  query: string,
  variables: object,
  page: z.ZodType<Connection<T>>,
  limit = LIST_LIMIT,
): Promise<T[]> {
  return collect<T, string>(limit, async (after) => {
    const { nodes, pageInfo } = await graphql(host, query, { ...variables, ...(after && { after }) }, page);
    return { items: nodes, next: (pageInfo.hasNextPage && pageInfo.endCursor) || undefined };
  });
}

async function collect<T, Cursor>(
  limit: number,
  readPage: (cursor?: Cursor) => Promise<{ items: T[]; next?: Cursor }>,
): Promise<T[]> {
  const all: T[] = [];
  let cursor: Cursor | undefined;
  // Pages are counted too, so that endless empty ones end.
  for (let pages = 0; pages <= limit; pages++) {
    const { items, next } = await readPage(cursor);
    if (all.push(...items) > limit) break;
    if (next === undefined) return all;
    cursor = next;
  }
  return refuse({ kind: 'github-too-many', limit });
}
