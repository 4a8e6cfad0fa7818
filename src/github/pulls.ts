import * as z from 'zod';
import { rest, restList } from './api';
import type { Repository } from './repository';

export interface PullRequest {
  number: number;
  url: string;
  state: 'open' | 'merged' | 'closed';
  title: string;
  body: string;
  base: string;
  /** Its newest commit. */
  head: string;
}

const pullSchema = z
  .object({
    number: z.number(),
    html_url: z.url({ protocol: /^https?$/ }),
    state: z.enum(['open', 'closed']),
    merged_at: z.string().nullable(),
    title: z.string(),
    body: z.string().nullable(),
    base: z.object({ ref: z.string() }),
    head: z.object({ sha: z.string() }),
  })
  .transform(
    ({ number, html_url: url, state, merged_at: mergedAt, title, body, base, head }): PullRequest => ({
      number,
      url,
      state: mergedAt ? 'merged' : state,
      title,
      body: body ?? '',
      base: base.ref,
      head: head.sha,
    }),
  );

/** With a fork, these two differ. */
export interface Repositories {
  base: Repository;
  push: Repository;
}

/** By its number where that is known. Otherwise by its branch, whose name an ended one may have had before. */
export async function findPullRequest(
  { base, push }: Repositories,
  { number, branch, head }: { number?: number; branch: string; head?: string },
): Promise<PullRequest | undefined> {
  if (number) return rest(base, `pulls/${number}`, pullSchema);
  const query = { head: `${push.owner}:${branch}`, state: 'all' };
  const found = await restList(base, 'pulls', z.array(pullSchema), { query });
  return found.find(({ state }) => state === 'open') ?? found.find((each) => each.head === head);
}

export const createPullRequest = (
  repositories: Repositories,
  { branch, ...fields }: { branch: string; base: string; title: string; body: string; draft: boolean },
): Promise<PullRequest> =>
  rest(repositories.base, 'pulls', pullSchema, {
    method: 'POST',
    body: { ...fields, head: `${repositories.push.owner}:${branch}` },
  });

export const editPullRequest = (
  { base }: Repositories,
  number: number,
  changes: { title?: string; body?: string },
): Promise<PullRequest> => rest(base, `pulls/${number}`, pullSchema, { method: 'PATCH', body: changes });
