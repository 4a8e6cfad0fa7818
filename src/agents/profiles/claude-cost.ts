import type { Usage } from '../../core/run/events';

export type TokenCounts = Record<string, number | undefined>;

/** Dollars for a million input tokens. Any other model is taken to be a dear one. */
const PRICES = Object.entries({ haiku: 1, sonnet: 3, opus: 5 });
const DEAREST = 10;
/** What each kind of token costs, as a multiple of the input price. A cache write is taken at its higher rate. */
const WEIGHTS = Object.entries({
  input_tokens: 1,
  cache_creation_input_tokens: 2,
  cache_read_input_tokens: 0.1,
  output_tokens: 5,
});
const BYTES_PER_TOKEN = 3;

export const tokensIn = (counts: TokenCounts): number =>
  WEIGHTS.reduce((sum, [kind]) => sum + (counts[kind] ?? 0), 0);

interface Reply {
  id?: string;
  model?: string;
  usage: TokenCounts;
}

/**
 * Claude Code gives its cost only in its last event, which a session that is ended early never prints. This keeps a
 * running estimate. Each block of a reply comes as an event with the same id and the usage from the reply's start, so
 * the input is counted once and the output is judged by its size.
 */
export function costMeter(): (reply: Reply, bytes: number) => Required<Usage> {
  const seen = new Set<string | undefined>();
  let tokens = 0;
  let costUsd = 0;
  return ({ id, model = '', usage }, bytes) => {
    const counts: TokenCounts = { ...(seen.has(id) ? {} : usage) };
    counts.output_tokens = Math.max(counts.output_tokens ?? 0, Math.ceil(bytes / BYTES_PER_TOKEN));
    seen.add(id);
    const price = PRICES.find(([family]) => model.includes(family))?.[1] ?? DEAREST;
    tokens += tokensIn(counts);
    for (const [kind, weight] of WEIGHTS) costUsd += ((counts[kind] ?? 0) * weight * price) / 1e6;
    return { turns: seen.size, tokens, costUsd };
  };
}
