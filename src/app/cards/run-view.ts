import type { Run } from '../../core/run/run';
import { wordWorthALook } from '../wording/proof';
import { wordEnding } from '../wording/run';

/** What a run did, and why it can be believed, as scripts and agents get it. These fields are a promise. */
export function resultView(run: Run): object {
  const { account, proof, checks = [], review, engine } = run;
  return {
    summary: [...new Set([wordEnding(run), run.summary])].filter(Boolean).join(' '),
    proof: proof && { ...proof, checks, engine },
    review,
    assumptions: account?.assumptions ?? [],
    followUps: account?.followUps ?? [],
    remarks: account?.remarks,
    worthALook: wordWorthALook(run),
  };
}

export function runView(run: Run): object {
  const { id, workflow, outcome = null, stage, cause, question, agent, model, attempt, usage } = run;
  const { engine, checks, files, commit, startedAt, endedAt } = run;
  const facts = { id, workflow, outcome, stage, cause, question, agent, model, attempt, usage };
  return { ...facts, ...resultView(run), engine, checks, files, commit, startedAt, endedAt };
}
