import * as z from 'zod';
import type { Card } from '../board/card';
import { readBlock } from '../run/block';
import { shorten } from '../run/prose';
import type { Cause } from '../run/run';
import type { Condition, Finding } from './proof';

const LONGEST = 1000;
const MOST_FINDINGS = 10;

const Judged = z.object({ n: z.number(), met: z.boolean(), evidence: z.string().default('') });
const Found = z.object({
  text: z.string(),
  evidence: z.string().default(''),
  blocking: z.boolean().default(true),
});

/** A reviewer must answer in this form. */
export const VerdictForm = z.object({
  outcome: z.enum(['reviewed']),
  conditions: z.array(Judged),
  findings: z.array(Found).default([]),
});

/** A finding in an unexpected shape still counts, and it blocks landing unless it says otherwise. */
const AnyFinding = z.union([
  Found,
  z.string().transform((text) => ({ text, evidence: '', blocking: true })),
  z.record(z.string(), z.unknown()).transform((fields) => ({
    text: Object.values(fields)
      .filter((value) => typeof value === 'string')
      .join(': '),
    evidence: '',
    blocking: fields.blocking !== false,
  })),
]);
const Answer = VerdictForm.extend({ findings: z.array(AnyFinding).default([]) });

export interface Verdict {
  conditions: Condition[];
  findings: Finding[];
}

/** The title is the first condition, so that a card with no conditions of its own is reviewed too. */
export const conditionsOf = ({ title, doneWhen }: Card): string[] => [title, ...doneWhen];

/** Why an answer is no verdict. `problem` tells the reviewer what to correct, and the rest is worded for the person. */
export interface NoVerdict extends Pick<Cause, 'lack' | 'items' | 'detail'> {
  problem: string;
}

export function readVerdict(answer: string, asked: string[]): Verdict | NoVerdict {
  const { data, problem } = readBlock(answer, Answer);
  if (!data)
    return problem ? { problem, lack: 'form' } : { problem: 'It has no "junro" block.', lack: 'block' };
  const stray = data.conditions.find(({ n, met }) => !met && asked[n - 1] === undefined);
  if (stray) return { problem: `There is no condition ${stray.n}.`, lack: 'form' };
  const conditions = [];
  for (const [index, text] of asked.entries()) {
    const judgements = data.conditions.filter(({ n }) => n === index + 1);
    const judged = judgements.find(({ met }) => !met) ?? judgements[0];
    if (!judged)
      return { problem: `It does not judge condition ${index + 1}.`, lack: 'judgement', items: [text] };
    const evidence = shorten(judged.evidence.trim(), LONGEST);
    if (judged.met && !evidence)
      return { problem: `It gives no evidence for condition ${index + 1}.`, lack: 'evidence', items: [text] };
    conditions.push({ text, met: judged.met, evidence });
  }
  const findings = data.findings
    .map(({ text, evidence, blocking }) => ({
      text: shorten(text, LONGEST),
      evidence: shorten(evidence, LONGEST),
      blocking,
    }))
    .sort((a, b) => Number(b.blocking) - Number(a.blocking))
    .slice(0, MOST_FINDINGS);
  return { conditions, findings };
}

/** Lists what keeps the work from landing, with evidence. The list is empty if the review passed. */
export function objectionsIn({
  conditions,
  findings = [],
}: {
  conditions: Condition[];
  findings?: Finding[];
}): string[] {
  return [...conditions.filter(({ met }) => !met), ...findings.filter(({ blocking }) => blocking)].map(
    ({ text, evidence }) => [text, evidence].filter(Boolean).join(' — '),
  );
}
