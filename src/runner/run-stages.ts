import { refusalOf, refuse } from '../core/refusal';
import { isLimit } from '../core/run/limits';
import { type Run, type Stage, startsAgents } from '../core/run/run';
import { type Exit, nextMove, returnsAfter, type Setback, type StageResult } from '../core/run/stages';
import { deferUpdate, type Job, logStep, showStep, updateRun } from './job';
import { author } from './stages/author';
import { check } from './stages/check';
import { commit } from './stages/commit';
import { land } from './stages/land';
import { prepare } from './stages/prepare';
import type { Progress } from './stages/progress';
import { review } from './stages/review';
import { GitWorkplace } from './workplaces/git';
import { PlainWorkplace } from './workplaces/plain';
import type { Workplace } from './workplaces/workplace';

const PERFORM: Record<Stage, (job: Job, progress: Progress) => Promise<StageResult>> = {
  prepare,
  author,
  commit,
  check,
  review,
  land,
};

/** Performs one stage at a time, as the table in core/run/stages.ts says, and records each on the board. */
export function runStages(job: Job): Promise<Exit> {
  return performStages(job).finally(() => job.deferred && updateRun(job, {}));
}

async function performStages(job: Job): Promise<Exit> {
  const place: Workplace = job.project.git ? new GitWorkplace(job) : new PlainWorkplace(job);
  const progress: Progress = { place, work: { fingerprint: '', changes: [] } };
  const seen = new Set<string>();
  logStep(job, 'preparing');
  for (let stage: Stage = 'prepare'; ;) {
    const performed = await PERFORM[stage](job, progress).catch(endIfCutOff);
    const result = 'back' in performed ? { back: await place.explain(performed.back) } : performed;
    const entry = job.run.mode;
    if (entry === 'claimed' || entry === 'interactive') refuse({ kind: 'stale-run', id: job.run.id });
    const state = 'back' in result ? stateOf(progress, result.back) : '';
    const move = nextMove({ ...job.run, entry, stage }, result, seen.has(state));
    if ('back' in result) job.log({ type: 'observation', cause: result.back });
    // Whoever mends the work has to see what it was tried with.
    if ('handBack' in move && move.handBack) await place.catchUp();
    if ('end' in move && isLimit(move.end.cause) && stage === 'author')
      deferUpdate(job, { observation: progress.observation });
    if (!('to' in move)) return move;
    if (move.back) {
      seen.add(state);
      progress.observation = move.back;
    }
    stage = move.to;
    job.signal.throwIfAborted();
    const fields = { stage, ...(move.back && nextAttempt(job.run, move.back)) };
    const step = stage === 'commit' ? 'checks' : stage === 'author' && startsAgents(job.run) && 'agent';
    await (step ? showStep(job, step, fields) : updateRun(job, fields));
    if (move.back) await place.catchUp();
  }
}

/** A lost engine says nothing of the work, in whichever stage it is met. */
function endIfCutOff(error: unknown): StageResult {
  const refusal = refusalOf(error);
  if (refusal?.kind !== 'engine-lost') throw error;
  return {
    end: {
      outcome: 'interrupted',
      cause: { kind: 'engine-lost', engine: refusal.name, detail: refusal.detail },
    },
  };
}

/** Times, counts and addresses differ between two runs of the same failure, and so do two reviewers' words. */
const stateOf = ({ work }: Progress, setback: Setback): string =>
  `${work.fingerprint} ${(setback.kind === 'unmet' ? setback.kind : JSON.stringify(setback)).replace(/[\d.]+/g, '0')}`;

function nextAttempt(run: Run, setback: Setback): Partial<Run> {
  const { attempt, attempts } = run;
  return {
    // New work takes every stage, whatever the run began as.
    mode: 'supervised',
    attempt: attempt + 1,
    attempts: Math.max(attempts, attempt + 1),
    returns: returnsAfter(run, setback),
    commit: undefined,
    files: undefined,
  };
}
