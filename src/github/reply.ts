import * as z from 'zod';
import type { GitHubRefusal } from '../core/github-refusal';
import type { Captured } from '../process/spawn';

export interface Reply {
  status: number;
  /** By lower-case name. */
  headers: Record<string, string>;
  /** Undefined if it is empty or not JSON. */
  body: unknown;
}

/** Reads what `gh api --include` prints. Undefined if no reply came. */
export function parseReply(output: string): Reply | undefined {
  const [, status, head = '', text = ''] = /^HTTP\/\S+ (\d{3}).*?\n(.*?)\n\r?\n(.*)$/s.exec(output) ?? [];
  if (!status) return undefined;
  const headers: Reply['headers'] = {};
  for (const [, name = '', value = ''] of head.matchAll(/^([\w-]+): (.*)/gm))
    headers[name.toLowerCase()] = value;
  return { status: Number(status), headers, body: parseJson(text) };
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** See `gh help exit-codes`. */
const NEEDS_SIGN_IN = 4;
const DETAIL_LENGTH = 500;

/** Why gh ended without a whole reply. */
export function failureOfGh(host: string, { code, stderr }: Captured): GitHubRefusal {
  return code === NEEDS_SIGN_IN
    ? { kind: 'github-signed-out', host }
    : { kind: 'github-unreachable', host, detail: stderr.trim().slice(0, DETAIL_LENGTH) };
}

const part = z.string().optional().catch(undefined);
/** REST and GraphQL errors share this shape. */
const errorSchema = z.object({ message: part, type: part, field: part, code: part });
const errorsSchema = z
  .object({
    message: part,
    errors: z
      .array(errorSchema.or(z.string().transform((message) => errorSchema.parse({ message }))))
      .catch([]),
  })
  .catch({ message: undefined, errors: [] });

/** GraphQL answers 200 whatever went wrong, and names the cause in each error. */
const STATUS_OF_TYPE: Record<string, number> = {
  NOT_FOUND: 404,
  FORBIDDEN: 403,
  INSUFFICIENT_SCOPES: 403,
  UNPROCESSABLE: 422,
  RATE_LIMIT: 429,
  RATE_LIMITED: 429,
};
/** GitHub asks for this wait when it names none. */
const DEFAULT_WAIT_SECONDS = 60;

/** Undefined if the reply is a success. */
export function failureOfReply(host: string, reply: Reply, now: number): GitHubRefusal | undefined {
  const { message, errors } = errorsSchema.parse(reply.body);
  if (reply.status < 300 && errors.length === 0) return undefined;
  const status = STATUS_OF_TYPE[errors[0]?.type ?? ''] ?? reply.status;
  const causes = errors.map((error) => error.message ?? [error.field, error.code].filter(Boolean).join(' '));
  const detail =
    [message, causes.join('; ')].filter(Boolean).join(': ').slice(0, DETAIL_LENGTH) || `HTTP ${status}`;

  const { 'x-ratelimit-remaining': left, 'x-ratelimit-reset': reset, 'retry-after': wait } = reply.headers;
  if (
    status === 429 ||
    ((status === 403 || status === 200) && (left === '0' || wait || /rate limit/i.test(detail)))
  ) {
    const primary = left === '0' && Number(reset) > 0;
    const until = primary ? Number(reset) * 1000 : now + (Number(wait) || DEFAULT_WAIT_SECONDS) * 1000;
    return {
      kind: 'github-rate-limited',
      host,
      limit: primary ? 'primary' : 'secondary',
      until: new Date(until).toISOString(),
    };
  }
  if (status === 401) return { kind: 'github-signed-out', host };
  if (status === 403) return { kind: 'github-forbidden', host, detail };
  if (status === 404 || status === 410) return { kind: 'github-not-found', host, detail };
  return { kind: status === 422 ? 'github-invalid' : 'github-failed', host, detail };
}
