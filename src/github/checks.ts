import * as z from 'zod';
import { type Connection, connectionOf, graphqlList } from './api';
import type { Repository } from './repository';

/** A check run or a commit status. */
export interface Check {
  name: string;
  /** One that was cancelled, or waits for someone, has said nothing of the code yet. */
  state: 'passed' | 'failed' | 'undecided';
  startedAt: string;
  url: string | null;
  /** What it reported. Its log is not part of that. */
  output: string[];
  /** The id of its job, if GitHub Actions ran it. */
  job?: number;
}

const QUERY = `query($owner: String!, $name: String!, $commit: GitObjectID!, $after: String) {
  repository(owner: $owner, name: $name) { object(oid: $commit) { ... on Commit { statusCheckRollup {
    contexts(first: 100, after: $after) {
      nodes {
        ... on StatusContext { context state description targetUrl }
        ... on CheckRun {
          databaseId name conclusion startedAt detailsUrl title summary text
          checkSuite { workflowRun { workflow { name } } }
          annotations(first: 10) { nodes { path message location { start { line } } } }
        }
      }
      pageInfo { hasNextPage endCursor } } } } } } }`;

const STATES: Record<string, Check['state']> = {
  SUCCESS: 'passed',
  NEUTRAL: 'passed',
  SKIPPED: 'passed',
  FAILURE: 'failed',
  ERROR: 'failed',
  TIMED_OUT: 'failed',
  STARTUP_FAILURE: 'failed',
};
const text = z.string().nullable();
const state = text.transform((name) => STATES[name ?? ''] ?? 'undecided');

const statusSchema = z
  .object({ context: z.string(), state, description: text, targetUrl: text })
  .transform((status): Check => ({
    name: status.context,
    state: status.state,
    startedAt: '',
    url: status.targetUrl,
    output: status.description ? [status.description] : [],
  }));

const annotationSchema = z
  .object({
    path: z.string(),
    message: z.string(),
    location: z.object({ start: z.object({ line: z.number() }) }),
  })
  .transform(({ path, location, message }) => `${path}:${location.start.line}: ${message}`);

const runSchema = z
  .object({
    databaseId: z.number().nullable(),
    name: z.string(),
    conclusion: state,
    startedAt: text,
    detailsUrl: text,
    title: text,
    summary: text,
    text,
    checkSuite: z.object({ workflowRun: z.object({ workflow: z.object({ name: z.string() }) }).nullable() }),
    annotations: z.object({ nodes: z.array(annotationSchema.nullable()) }).nullable(),
  })
  .transform((run): Check => ({
    name: [run.checkSuite.workflowRun?.workflow.name, run.name].filter(Boolean).join(' / '),
    state: run.conclusion,
    // One that has not started is the newest.
    startedAt: run.startedAt ?? '9',
    url: run.detailsUrl,
    output: [run.title, ...(run.annotations?.nodes ?? []), run.summary, run.text].flatMap(
      (part) => part || [],
    ),
    // A job shares its id with its check run.
    job: (run.checkSuite.workflowRun && run.databaseId) ?? undefined,
  }));

const NONE: Connection<Check> = { nodes: [], pageInfo: { hasNextPage: false, endCursor: null } };
const rollupSchema = z.object({ contexts: connectionOf(z.union([statusSchema, runSchema])) });
const pageSchema = z
  .object({
    repository: z.object({ object: z.object({ statusCheckRollup: rollupSchema.nullable() }).nullable() }),
  })
  .transform(({ repository }) => repository.object?.statusCheckRollup?.contexts ?? NONE);

/** Of a check that has run more than once, the newest run. */
export async function checksOn({ host, owner, name }: Repository, commit: string): Promise<Check[]> {
  const all = await graphqlList(host, QUERY, { owner, name, commit }, pageSchema);
  all.sort((a, b) => a.startedAt.localeCompare(b.startedAt));
  return [...new Map(all.map((check) => [check.name, check])).values()];
}
