import { stripVTControlCharacters } from 'node:util';
import type { AgentEvent, Failure, FailureKind } from '../core/run/events';
import { resetTimeIn } from './reset-time';

/** A bare number may be a line number or a count, so it counts as a status only after a word such as "HTTP". */
const status = (code: number | string): string =>
  `\\b(?:status(?:[ _]?code)?|http(?:/[\\d.]+)?|api error|error code|code(?="))"?[ :=]{1,3}(?:${code})\\b`;

const wording = (...phrases: string[]): RegExp => new RegExp(phrases.join('|'), 'i');

/** Claude Code and Codex both begin so when a subscription's window is used up. */
const LIMIT_HIT = "you(?:'|’| ha)ve (?:hit|reached) your (?:[\\w'’.-]+ ){0,3}limit";

/**
 * The last resort, for a CLI that gives no more than a message. The order matters: providers report an empty account
 * and a used-up window as a 429 too.
 */
const ACCOUNT_TROUBLE: [FailureKind, RegExp][] = [
  [
    'billing',
    wording(
      status(402),
      'insufficient[_ ](?:quota|credits?|balance)',
      'credit balance is too low',
      'check your plan and billing',
      'exceeded your current quota',
      '\\b(?:hit|reached|exceeded) .{0,30}spend(?:ing)? (?:cap|limit)',
      'specified (?:\\w+ )?API usage limits',
      'out of (?:usage )?credits',
      'organization has (?:been )?disabled|disabled organization',
      "can't use your Claude subscription",
      'with your ChatGPT plan, upgrade',
    ),
  ],
  [
    'quota',
    wording(
      LIMIT_HIT,
      '(?:usage|hour|weekly) limit (?:reached|exceeded)',
      '(?<!disk )quota (?:exceeded|exhausted)',
      'out of extra usage',
    ),
  ],
  [
    'auth',
    wording(
      status(401),
      '\\b401\\W{1,3}unauthori[sz]ed',
      'authentication_(?:error|failed)',
      '(?:invalid|incorrect)[ _](?:x-)?api[ _-]key',
      'api key (?:is )?(?:not valid|invalid|expired)',
      'not (?:logged|signed) in\\b',
      'please (?:run /login|(?:log|sign) in again|set an auth method)',
      '(?:oauth|refresh|access) token (?:has |was )?(?:expired|revoked|could not be refreshed)',
    ),
  ],
  [
    'rate_limit',
    wording(
      status(429),
      '\\b429\\W{1,3}too many requests',
      'rate[ _]limit(?:_error|[ _](?:exceeded|reached))',
      'RESOURCE_EXHAUSTED',
      'request rejected \\(429\\)',
    ),
  ],
  [
    'overloaded',
    wording(
      status('50[234]|529'),
      '\\b529 overloaded|overloaded_error',
      'model is (?:at capacity|overloaded)',
      'experiencing high demand',
    ),
  ],
];

/** Returns `other` when in doubt, because any other kind holds up the whole board. */
export function classify(message: string): FailureKind {
  const kind = ACCOUNT_TROUBLE.find(([, pattern]) => pattern.test(message))?.[0] ?? 'other';
  // Whatever else it says of money, trouble that names its own end passes with time.
  return kind === 'billing' && resetTimeIn(message, Date.now()) ? 'quota' : kind;
}

export function kindOfStatus(code = 0): FailureKind | undefined {
  const kinds: Record<number, FailureKind> = { 401: 'auth', 402: 'billing', 429: 'rate_limit' };
  return code >= 500 ? 'overloaded' : kinds[code];
}

/** What the CLI's events did not tell is read from the message. */
export function failureOf(message: string, kind = classify(message), resetsAt?: number): Failure {
  if (kind !== 'quota' && kind !== 'rate_limit') return { kind, message };
  return { kind, message, resetsAt: resetsAt ?? resetTimeIn(message, Date.now()) };
}

export const failure = (...told: Parameters<typeof failureOf>): AgentEvent => ({
  type: 'failure',
  ...failureOf(...told),
});

/** A CLI's own notice is a whole line. A sentence that quotes one, or goes on from its words, does not match. */
const NOTICE = new RegExp(
  `^(?:error: )?(?:(?:${LIMIT_HIT}|you['’]re out of extra usage|(?:claude (?:ai )?usage|5-hour|weekly) limit reached|credit balance is too low)(?:$|[.|]| [·∙])|API Error: (?:\\d{3} |Request rejected|Repeated 529))`,
  'i',
);

const LONGEST_NOTICE = 1000;

/** Finds the trouble in an answer whose last line is a CLI's notice. */
export function noticeEnding(answer: string): Failure | undefined {
  const line = stripVTControlCharacters(answer.trimEnd().split('\n').at(-1) ?? '').trim();
  const found = line.length <= LONGEST_NOTICE && NOTICE.test(line) ? failureOf(line) : undefined;
  return found?.kind === 'other' ? undefined : found;
}
