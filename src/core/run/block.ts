import type * as z from 'zod';

/** An agent's answer, split into its prose and its closing data. */
interface SplitAnswer {
  prose: string;
  /** This is undefined when the answer has no block. */
  block?: { json: unknown } | { garbled: string };
}

/** A string in JSON holds no line break, so a fence at the start of a line is never inside a block. */
const ON_ITS_LINE = /^[ \t]*(?:`{3,}|~{3,})[ \t]*junro\b/gim;
const IN_A_LINE = /`{3,}[ \t]*junro(?=\s*\{)/gi;
const FENCE = /`{3,}|~{3,}|$/g;
const COLOUR = /\p{Cc}\[[\d;]*m/gu;
/** The number of fences tried is limited, because each needs a JSON parse. */
const MOST_FENCES = 50;

/** The last `junro` block counts, whatever follows it. A CLI's structured output is the same JSON with no fence. */
function splitAnswer(answer: string): SplitAnswer {
  const bare = /^\s*\{[^]*"outcome"/.test(answer) && parse(answer);
  if (bare) return { prose: '', block: bare };
  const openings = [...answer.matchAll(ON_ITS_LINE)].slice(-1);
  openings.push(...[...answer.matchAll(IN_A_LINE)].slice(-MOST_FENCES));
  let split: SplitAnswer = { prose: answer };
  let read = 0;
  for (const { index, 0: tag } of openings) {
    // An opening fence before this point belongs to an earlier block, or is inside a string of this one.
    if (index < read) continue;
    const { block, length } = blockAt(answer.slice(index + tag.length));
    read = index + tag.length + length;
    split = block
      ? { prose: (answer.slice(0, index) + answer.slice(read)).trim(), block }
      : { prose: answer, block: { garbled: 'It is not valid JSON.' } };
  }
  return split;
}

/** The block's own strings may hold fences, so it ends at the first one that completes the JSON. */
function blockAt(rest: string): { block?: { json: unknown }; length: number } {
  for (const fence of [...rest.matchAll(FENCE)].slice(0, MOST_FENCES)) {
    const block = parse(rest.slice(0, fence.index));
    if (block) return { block, length: fence.index + fence[0].length };
  }
  return { length: 0 };
}

/** Models write null for a field that they have no use for, and vary the case of a name. */
function parse(text: string): { json: unknown } | undefined {
  const revive = (key: string, value: unknown): unknown =>
    key === 'outcome' && typeof value === 'string' ? value.trim().toLowerCase() : (value ?? undefined);
  try {
    return { json: JSON.parse(text.trim(), revive) };
  } catch {
    return undefined;
  }
}

export type Reading<T> = { prose: string; data?: T; problem?: string };

/** Neither `data` nor `problem` is set when the answer has no block. */
export function readBlock<T>(answer: string, form: z.ZodType<T>): Reading<T> {
  const { prose, block } = splitAnswer(answer.replace(COLOUR, ''));
  if (!block) return { prose };
  if ('garbled' in block) return { prose, problem: block.garbled };
  const { data, error } = form.safeParse(block.json);
  const issues = error?.issues.slice(0, 5).map(({ path, message }) => `${path.join('.')}: ${message}`);
  return issues ? { prose: answer, problem: issues.join('\n') } : { prose, data };
}
