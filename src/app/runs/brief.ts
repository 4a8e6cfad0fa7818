import { type Board, cardsById } from '../../core/board/board';
import { type Card, liveRun } from '../../core/board/card';
import { answersBefore } from '../../core/board/replies';
import { type BriefFacts, writeBrief } from '../../core/run/brief';
import { findWorkflow } from '../../core/workflow/find';
import { type Config, loadConfig } from '../config/config';
import { loadWorkflows } from '../config/workflows';
import type { Project } from '../project';
import { reviewerOf } from './reviewer';
import { readReport } from './run-files';

const MOST_FINDINGS = 8;

/** The brief of a card's live run, or the one that its next run would start with. */
export async function briefFor(
  project: Project,
  board: Board,
  card: Card,
  now: Pick<BriefFacts, 'observation' | 'resumed'> = {},
): Promise<string> {
  const [config, workflows] = await Promise.all([loadConfig(project.root), loadWorkflows(project.root)]);
  const live = liveRun(card);
  const { workflow = card.workflow } = live ?? card.next ?? {};
  const byId = cardsById(board);
  const prerequisites = card.after.flatMap((id) => byId.get(id) ?? []);
  const planId = card.origin.kind === 'plan' ? card.origin.id : undefined;

  const askedAbout = board.cards.filter(({ origin }) => {
    if (origin.kind === 'card') return origin.id === card.id || card.after.includes(origin.id);
    return origin.kind === 'plan' && origin.id === planId && !origin.lines;
  });
  const reports = [...new Set([card, ...prerequisites, ...askedAbout])].flatMap((source) => {
    const run = source.runs.findLast(({ outcome }) => outcome === 'reported');
    return run ? { title: source.title, runId: run.id, summary: run.summary } : [];
  });
  const findings = await Promise.all(
    reports.slice(0, MOST_FINDINGS).map(async ({ title, runId, summary }) => ({
      title,
      report: (await readReport(project, runId)) ?? summary,
    })),
  );

  const earlier = card.runs.findLast(({ outcome }) => outcome !== undefined);
  const observation = now.observation ?? (now.resumed && earlier?.edits ? earlier.cause : undefined);
  // A note may well be the reply to something that the agent said, and means little without it.
  const noted = card.replies?.at(-1)?.runId;
  const answered = observation?.kind === 'no-result' ? (now.observation ? live : earlier)?.id : noted;
  return writeBrief({
    card,
    workflow: findWorkflow(workflows, workflow),
    invariants: invariantsOf(config, board, card),
    checks: Object.values(config.checks),
    prerequisites,
    findings,
    earlierAnswers: answersBefore(board, card),
    lastAnswer: answered && (await readReport(project, answered)),
    reviewed: live && !!reviewerOf(config, live),
    observation,
    landedMeanwhile: observation?.cards?.flatMap((id) => byId.get(id) ?? []) ?? [],
    resumed: now.resumed,
    account: live?.account,
  });
}

export function invariantsOf(config: Config, { plans }: Board, { origin }: Card): string[] {
  const plan = plans.find(({ id }) => origin.kind === 'plan' && id === origin.id);
  return [...config.invariants, ...(plan?.invariants ?? [])];
}
