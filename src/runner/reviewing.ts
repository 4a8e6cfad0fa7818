import { writeFile } from 'node:fs/promises';
import { resolveAgent } from '../agents/registry';
import { checksOf } from '../app/config/config';
import { taskFor } from '../app/runs/agent-task';
import { invariantsOf } from '../app/runs/brief';
import type { Reviewer } from '../app/runs/reviewer';
import { runFile } from '../app/runs/run-files';
import { answersBefore } from '../core/board/replies';
import { type ReviewFacts, writeReviewBrief } from '../core/review/brief';
import { falseCitations } from '../core/review/citations';
import { removedTests } from '../core/review/check-tampering';
import {
  conditionsOf,
  type NoVerdict,
  objectionsIn,
  readVerdict,
  type Verdict,
  VerdictForm,
} from '../core/review/verdict';
import { addUsage, type AgentResult } from '../core/run/events';
import { endOfSession } from '../core/run/judge-answer';
import { liveRunOf } from '../core/run/lifecycle';
import type { Cause } from '../core/run/run';
import { PASSED, type StageResult } from '../core/run/stages';
import { addFlag, type Job, showStep, updateProof } from './job';
import { isOutOfBudget, OUT_OF_BUDGET, runSession } from './session';
import type { Material } from './sites/session';
import type { Progress } from './stages/progress';

const MOST_VERDICT_REQUESTS = 2;
const LONGEST_DIFF = 60_000;
const DIFF_FILE = '.junro-review.diff';

/** Has the work reviewed. An answer without a readable verdict is asked for once more, and never counts as a pass. */
export async function askReviewer(job: Job, reviewer: Reviewer, progress: Progress): Promise<StageResult> {
  await showStep(job, 'review');
  const facts = await factsFor(job, progress);
  const patch = await progress.place.patch();
  const diff = patch === undefined ? undefined : diffOf(patch);
  const files = patch && diff?.file ? { [diff.file]: patch } : undefined;
  const material = { commit: job.run.proof?.commit, files };
  let problem: string | undefined;
  let cause: Cause = { kind: 'no-verdict' };
  for (let ask = 1; ask <= MOST_VERDICT_REQUESTS; ask++) {
    if (await isOutOfBudget(job)) return OUT_OF_BUDGET;
    const session = await reviewOnce(job, reviewer, material, writeReviewBrief({ ...facts, diff, problem }));
    job.signal.throwIfAborted();
    const end = endOfSession(session);
    // Trouble with the account stops dispatch, as it does for an author.
    if (end && session.failure && session.failure.kind !== 'other') return { end };
    const verdict = end ? cutShort(session) : readVerdict(session.answer, conditionsOf(facts.card));
    if (!('problem' in verdict)) return keep(job, reviewer, verdict, progress);
    const { problem: told, ...why } = verdict;
    problem = told;
    cause = { kind: 'no-verdict', ...why };
    job.log({ type: 'observation', cause });
  }
  if (await isOutOfBudget(job)) return OUT_OF_BUDGET;
  return { end: { outcome: 'review', cause } };
}

const cutShort = ({ failure, ending }: AgentResult): NoVerdict => ({
  problem: failure?.message ?? `The session ended: ${ending.replace('_', ' ')}.`,
  detail: failure?.message,
  lack: ending === 'timed_out' ? 'time' : 'answer',
});

async function factsFor(job: Job, { work, observation }: Progress): Promise<ReviewFacts> {
  const board = await job.project.store.read();
  const { card } = liveRunOf(board, job.run.id);
  return {
    card,
    invariants: invariantsOf(job.config, board, card),
    replies: [...answersBefore(board, card), ...(card.replies ?? [])],
    checks: checksOf(job.config).map(({ name, run }) => ({ name, command: run })),
    testsFailedBefore: job.run.proof?.testsFailedBefore,
    removedTests: removedTests(work.changes),
    deniedEdits: job.run.flags?.find(({ kind }) => kind === 'denied-edits')?.items,
    changes: work.changes,
    objections: (observation?.kind === 'unmet' && observation.items) || [],
  };
}

/** A reviewer may be unable to run git, so what does not fit in the brief is left in its folder. */
function diffOf(patch: string): ReviewFacts['diff'] {
  if (patch.length <= LONGEST_DIFF) return { text: patch };
  const files = patch.split(/^(?=diff --git )/m);
  let room = LONGEST_DIFF;
  const shown = new Set(
    files.toSorted((a, b) => a.length - b.length).filter(({ length }) => (room -= length) >= 0),
  );
  return { text: files.filter((file) => shown.has(file)).join(''), file: DIFF_FILE };
}

async function reviewOnce(
  job: Job,
  reviewer: Reviewer,
  material: Material,
  brief: string,
): Promise<AgentResult> {
  const briefFile = runFile(job.project, job.run.id, 'review.md');
  await writeFile(briefFile, brief);
  const authors = taskFor(job, brief);
  const task = {
    ...authors,
    briefFile,
    edits: false,
    model: reviewer.model,
    form: VerdictForm,
    env: { ...authors.env, JUNRO_ROLE: 'reviewer', JUNRO_BRIEF: briefFile },
    taktWorkflow: undefined,
    // The reviewer gets no MCP tools, because they would show it what the author said.
    mcp: undefined,
  };
  const start = performance.now();
  const agent = resolveAgent(reviewer.agent, job.config.agents);
  return runSession(job, { agent, task, material }, (session) => {
    const { sessions = 0, ms = 0, usage = {} } = job.run.review ?? {};
    const took = Math.round(performance.now() - start);
    return {
      review: { ...reviewer, sessions: sessions + 1, ms: ms + took, usage: addUsage(usage, session.usage) },
    };
  });
}

async function keep(
  job: Job,
  { agent }: Reviewer,
  verdict: Verdict,
  progress: Progress,
): Promise<StageResult> {
  for (const { text, met } of verdict.conditions) job.log({ type: 'check', name: text, passed: met });
  await updateProof(job, { ...verdict, reviewer: agent });
  const changed = progress.work.changes.map(({ path }) => path);
  const textOf = async (path: string): Promise<string> => (await progress.place.texts(path))[1];
  await addFlag(job, {
    kind: 'bad-evidence',
    items: await falseCitations(verdict.conditions, changed, textOf),
  });
  const objections = objectionsIn(verdict);
  return objections.length > 0 ? { back: { kind: 'unmet', items: objections } } : PASSED;
}
