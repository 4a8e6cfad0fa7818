import { type Board, cardsById } from '../../core/board/board';
import type { Card } from '../../core/board/card';
import { type BriefFacts, writeBrief } from '../../core/run/brief';
import { findWorkflow } from '../../core/workflow/find';
import { loadConfig } from '../config/config';
import { loadWorkflows } from '../config/workflows';
import type { Project } from '../project';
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
  const { workflow = card.workflow, note } = (card.status === 'running' ? card.runs.at(-1) : card.next) ?? {};
  const byId = cardsById(board);
  const prerequisites = card.after.flatMap((id) => byId.get(id) ?? []);
  const planId = card.origin.kind === 'plan' ? card.origin.id : undefined;
  const plan = board.plans.find(({ id }) => id === planId);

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
  return writeBrief({
    card,
    workflow: findWorkflow(workflows, workflow),
    invariants: [...config.invariants, ...(plan?.invariants ?? [])],
    checks: Object.values(config.checks),
    prerequisites,
    findings,
    note,
    observation: now.observation ?? (now.resumed && earlier?.edits ? earlier.cause : undefined),
    resumed: now.resumed,
  });
}
