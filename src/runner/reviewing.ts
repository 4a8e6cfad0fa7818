import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { resolveAgent } from '../agents/registry';
import { taskFor } from '../app/runs/agent-task';
import { invariantsOf } from '../app/runs/brief';
import { inReadingPlace } from '../app/runs/reading-place';
import type { Reviewer } from '../app/runs/reviewer';
import { runFile } from '../app/runs/run-files';
import { answersBefore } from '../core/board/replies';
import { type ReviewFacts, writeReviewBrief } from '../core/review/brief';
import { removedTests } from '../core/review/check-tampering';
import { conditionsOf, objectionsIn, readVerdict, type Verdict, VerdictForm } from '../core/review/verdict';
import { addUsage, type AgentResult } from '../core/run/events';
import { endOfSession } from '../core/run/judge-answer';
import { liveRunOf } from '../core/run/lifecycle';
import { findReferences } from '../core/run/report';
import { PASSED, type StageResult } from '../core/run/stages';
import { addFlag, type Job, showStep, updateProof } from './job';
import { isOutOfBudget, OUT_OF_BUDGET, runSession } from './session';
import type { Progress } from './stages/progress';

const MOST_VERDICT_REQUESTS = 2;
const LONGEST_DIFF = 60_000;
const MOST_CITATIONS = 30;
const DIFF_FILE = '.junro-review.diff';

/** Has the work reviewed. An answer without a readable verdict is asked for once more, and never counts as a pass. */
export async function askReviewer(job: Job, reviewer: Reviewer, progress: Progress): Promise<StageResult> {
  await showStep(job, 'review');
  const facts = await factsFor(job, progress);
  const patch = await progress.place.patch();
  const agent = resolveAgent(reviewer.agent, job.config.agents);
  let problem: string | undefined;
  for (let ask = 1; ask <= MOST_VERDICT_REQUESTS; ask++) {
    if (await isOutOfBudget(job)) return OUT_OF_BUDGET;
    const session = await inReadingPlace(job.project, agent, job.run.proof?.commit, async (folder) => {
      const diff = patch === undefined ? undefined : await diffIn(folder, patch);
      return reviewIn(job, reviewer, folder, writeReviewBrief({ ...facts, diff, problem }));
    });
    job.signal.throwIfAborted();
    const end = endOfSession(session);
    // Trouble with the account stops dispatch, as it does for an author.
    if (end && session.failure && session.failure.kind !== 'other') return { end };
    const verdict = end
      ? { problem: session.failure?.message ?? `The session ended: ${session.ending.replace('_', ' ')}.` }
      : readVerdict(session.answer, conditionsOf(facts.card));
    if (!('problem' in verdict)) return keep(job, reviewer, verdict, progress);
    problem = verdict.problem;
    job.log({ type: 'observation', cause: { kind: 'no-verdict', detail: problem } });
  }
  if (await isOutOfBudget(job)) return OUT_OF_BUDGET;
  return { end: { outcome: 'review', cause: { kind: 'no-verdict', detail: problem } } };
}

async function factsFor(job: Job, { work, observation }: Progress): Promise<ReviewFacts> {
  const board = await job.project.store.read();
  const { card } = liveRunOf(board, job.run.id);
  return {
    card,
    invariants: invariantsOf(job.config, board, card),
    replies: [...answersBefore(board, card), ...(card.replies ?? [])],
    checks: Object.entries(job.config.checks).map(([name, command]) => ({ name, command })),
    testsFailedBefore: job.run.proof?.testsFailedBefore,
    removedTests: removedTests(work.changes),
    changes: work.changes,
    objections: (observation?.kind === 'unmet' && observation.items) || [],
  };
}

/** A reviewer may be unable to run git, so what does not fit in the brief is left in its folder. */
async function diffIn(folder: string, patch: string): Promise<ReviewFacts['diff']> {
  if (patch.length <= LONGEST_DIFF) return { text: patch };
  await writeFile(join(folder, DIFF_FILE), patch, { flag: 'wx' });
  const files = patch.split(/^(?=diff --git )/m);
  let room = LONGEST_DIFF;
  const shown = new Set(
    files.toSorted((a, b) => a.length - b.length).filter(({ length }) => (room -= length) >= 0),
  );
  return { text: files.filter((file) => shown.has(file)).join(''), file: DIFF_FILE };
}

async function reviewIn(job: Job, reviewer: Reviewer, folder: string, brief: string): Promise<AgentResult> {
  const briefFile = runFile(job.project, job.run.id, 'review.md');
  await writeFile(briefFile, brief);
  const authors = taskFor(job, folder, brief);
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
  return runSession(job, resolveAgent(reviewer.agent, job.config.agents), task, (session) => {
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
  await addFlag(job, { kind: 'bad-evidence', items: await falseCitations(verdict, progress) });
  const objections = objectionsIn(verdict);
  return objections.length > 0 ? { back: { kind: 'unmet', items: objections } } : PASSED;
}

/** Finds the places that the reviewer cites as evidence but that do not exist in the work. */
async function falseCitations({ conditions }: Verdict, { place, work }: Progress): Promise<string[]> {
  const cited = conditions.flatMap(({ met, evidence }) => (met ? findReferences(evidence) : []));
  const missing = new Set<string>();
  for (const { path, line } of cited.slice(0, MOST_CITATIONS)) {
    // A reviewer may name a changed file by the end of its path.
    const meant = work.changes.find((change) => `/${change.path}`.endsWith(`/${path}`))?.path ?? path;
    const [, text] = await place.texts(meant);
    if (!text || text.split('\n').length < line) missing.add(`${path}:${line}`);
  }
  return [...missing];
}
