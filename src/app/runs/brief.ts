import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { type Board, cardsById, type Plan } from '../../core/board/board';
import { type Card, liveRun } from '../../core/board/card';
import { answersBefore } from '../../core/board/replies';
import { type BriefFacts, writeBrief } from '../../core/run/brief';
import { type Finding, landedBefore, researchFor } from '../../core/run/earlier-work';
import { isLimit } from '../../core/run/limits';
import { cardsToNeed } from '../../core/run/needs';
import type { Cause, Run } from '../../core/run/run';
import { findWorkflow } from '../../core/workflow/find';
import { usesPort } from '../checking/environment';
import { checkCommands, type Config, loadConfig } from '../config/config';
import { loadWorkflows } from '../config/workflows';
import { inBatches } from '../in-batches';
import type { Project } from '../project';
import { reviewerOf } from './reviewer';
import { readReport, runFile } from './run-files';

/** The brief of a card's live run, or the one that its next run would start with. */
export async function briefFor(
  project: Project,
  board: Board,
  card: Card,
  now: Pick<BriefFacts, 'observation' | 'resumed' | 'cutOff' | 'port'> = {},
): Promise<string> {
  const [config, workflows] = await Promise.all([loadConfig(project.root), loadWorkflows(project.root)]);
  const live = liveRun(card);
  const { workflow = card.workflow } = live ?? card.next ?? {};
  const byId = cardsById(board);
  const prerequisites = card.after.flatMap((id) => byId.get(id) ?? []);
  const read = async ({ id, summary }: Run): Promise<Omit<Finding, 'title'>> => ({
    summary,
    report: (await readReport(project, id)) ?? summary,
    file: runFile(project, id, 'report.md'),
  });
  const findings = await inBatches(researchFor(board, card), async ({ title, runs }) => {
    const run = runs.findLast(({ outcome }) => outcome === 'reported');
    return run ? { title, ...(await read(run)) } : [];
  });

  const earlier = card.runs.findLast(({ outcome }) => outcome !== undefined);
  const observation = now.observation ?? (now.resumed && earlier?.edits ? leftToMend(card) : undefined);
  // A note may well be the reply to something that the agent said, and means little without it.
  const noted = card.replies?.at(-1)?.runId;
  const answered = observation?.kind === 'no-result' ? (now.observation ? live : earlier)?.id : noted;
  const answeredIn = card.runs.find(({ id }) => id === answered);
  const lastAnswer = answeredIn && (await read({ ...answeredIn, summary: '' }));
  return writeBrief({
    card,
    workflow: findWorkflow(workflows, workflow),
    context: planOf(board, card)?.context,
    invariants: invariantsOf(config, board, card),
    checks: checkCommands(config),
    port: (await usesPort(project.root, config)) ? (now.port ?? live?.port) : undefined,
    prerequisites,
    landed: landedBefore(board, card),
    findings: findings.flat(),
    otherCardsFile: live?.edits ? await listOtherCards(project, board, card, live) : undefined,
    earlierAnswers: answersBefore(board, card),
    lastAnswer: lastAnswer?.report ? lastAnswer : undefined,
    reviewed: live && !!reviewerOf(config, live),
    observation,
    landedMeanwhile: observation?.kind.startsWith('needs')
      ? []
      : (observation?.cards?.flatMap((id) => byId.get(id) ?? []) ?? []),
    resumed: now.resumed,
    cutOff: now.cutOff,
    account: live?.account,
  });
}

/** A limit says nothing about the work, so it does not hide what was found before it. */
function leftToMend({ runs }: Card): Cause | undefined {
  const run = runs.findLast(({ outcome, cause, observation }) => outcome && (observation || !isLimit(cause)));
  return run?.observation ?? (run?.edits ? run.cause : undefined);
}

/** The list is a file of its own, so that an author who needs nothing never reads the rest of the plan. */
async function listOtherCards(
  project: Project,
  board: Board,
  card: Card,
  run: Run,
): Promise<string | undefined> {
  const lines = cardsToNeed(board, card).map(({ id, title }) => `- ${id}: ${title}\n`);
  if (lines.length === 0) return undefined;
  const file = runFile(project, run.id, 'other-cards.md');
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, lines.join(''));
  return file;
}

const planOf = ({ plans }: Board, { origin }: Card): Plan | undefined =>
  plans.find(({ id }) => origin.kind === 'plan' && id === origin.id);

export const invariantsOf = (config: Config, board: Board, card: Card): string[] => [
  ...config.invariants,
  ...(planOf(board, card)?.invariants ?? []),
];
