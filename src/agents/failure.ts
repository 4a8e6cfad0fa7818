import type { AgentEvent, FailureKind } from '../core/run/events';

/** A bare number may be a line number or a count, so it counts as a status only after a word such as "HTTP". */
const status = (code: number): string =>
  `\\b(?:status(?:[ _]?code)?|http(?:/[\\d.]+)?|api error|error code|code(?="))"?[ :=]{1,3}${code}\\b`;

const wording = (...phrases: string[]): RegExp => new RegExp(phrases.join('|'), 'i');

/** Quota comes first: providers report an empty account as a 429 too. */
const ACCOUNT_TROUBLE: [FailureKind, RegExp][] = [
  [
    'quota',
    wording(
      status(402),
      'insufficient[_ ](?:quota|credits?|balance)',
      'credit balance is too low',
      'exceeded your current quota',
      '(?<!disk )quota (?:exceeded|exhausted)',
      'exhausted your (?:daily quota|capacity)',
      'usage limit (?:reached|exceeded)',
      "you(?:'|’| ha)ve (?:hit|reached) your (?:\\w+ )?limit",
      'out of (?:credits|extra usage)',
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
      '(?:oauth|refresh) token (?:has |was )?(?:expired|revoked)',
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
      'request a quota increase',
    ),
  ],
];

/** Returns `other` when in doubt, because any other kind stops dispatch for the whole board. */
export function classify(message: string): FailureKind {
  return ACCOUNT_TROUBLE.find(([, pattern]) => pattern.test(message))?.[0] ?? 'other';
}

export function failure(message: string): AgentEvent {
  return { type: 'failure', kind: classify(message), message };
}
