import type { BuiltinName } from './builtin';

const WORKFLOW_OF_RULE = {
  question: 'research',
  investigate: 'research',
  change: 'build',
  problem: 'build',
  default: 'build',
  tests: 'test',
  documents: 'docs',
} as const;

export type AskRule = keyof typeof WORKFLOW_OF_RULE;

/** What a piece of text asks for, and the words that show it. */
export interface Ask {
  workflow: BuiltinName;
  rule: AskRule | 'label';
  evidence: string;
}

export const ask = (rule: AskRule, evidence: string): Ask => ({
  workflow: WORKFLOW_OF_RULE[rule],
  rule,
  evidence: evidence.trim(),
});

/** Any edit outranks research, which cannot edit. A problem that is only described outranks no request. */
const PRECEDENCE: Ask['rule'][] = ['change', 'tests', 'documents', 'question', 'investigate', 'problem'];

/** The ask whose workflow can carry out all the parts of a compound request. */
export function widest(asks: (Ask | undefined)[]): Ask | undefined {
  for (const rule of PRECEDENCE) {
    const found = asks.find((each) => each?.rule === rule);
    if (found) return found;
  }
  return undefined;
}

/** One pattern from a list of alternatives, written with spaces between them. `_` stands for a space or a hyphen. */
export const anyOf = (alternatives: string): string =>
  `(?:${alternatives.trim().split(/\s+/).join('|').replaceAll('_', '[ -]')})`;
