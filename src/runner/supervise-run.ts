import { notifyPerson } from '../app/attention/notify';
import { suggesterFor } from '../app/cards/cards';
import { engineNamed, loadConfig } from '../app/config/config';
import { loadWorkflows } from '../app/config/workflows';
import { applyLanded } from '../app/landing/apply';
import type { Project } from '../app/project';
import { dispatch } from '../app/runs/dispatch';
import { noteLessons } from '../app/runs/lessons';
import { runFile } from '../app/runs/run-files';
import { stayAwake } from '../app/runs/stay-awake';
import { sweep } from '../app/runs/sweep';
import { waitUntil } from '../app/runs/wait';
import { wordError } from '../app/wording/refusal';
import { JUNRO } from '../core/board/journal';
import { refusalOf } from '../core/refusal';
import { addFollowUps, hasNewFollowUps } from '../core/run/follow-ups';
import { lessonsOf } from '../core/run/lesson';
import { endRun, handBack, type LiveRun, liveRunOf } from '../core/run/lifecycle';
import type { Cause, RunEnd } from '../core/run/run';
import type { Exit } from '../core/run/stages';
import { findWorkflow } from '../core/workflow/find';
import { hasLanded } from '../git/landed';
import { endTree, TREE_VARIABLE } from '../process/tree';
import { type Job, noteChild } from './job';
import { type Log, openLog } from './log';
import { withPorts } from './ports';
import { runStages } from './run-stages';
import { checksOn } from './sites/engine';
import { stopSignal } from './stop-signal';
import { SetupFailed } from './workplaces/git';

/** Takes one run from its start to its end, then lets the next cards start. */
export async function superviseRun(project: Project, runId: string): Promise<void> {
  const signal = stopSignal(runFile(project, runId, 'stop'), runId);
  await stayAwake(project);
  const live = await waitUntil(project, (board) => {
    const found = liveRunOf(board, runId);
    return found.run.holder?.pid === process.pid ? found : undefined;
  });
  if (!live) return;
  const log = openLog(runFile(project, runId, 'log.jsonl'));

  // With the tag, even git's processes can be found and ended, so none lands anything after this runner's death.
  process.env[TREE_VARIABLE] = runId;
  const result = await work(project, live, log, signal)
    .finally(() => {
      delete process.env[TREE_VARIABLE];
      // A commit hook may have left something running.
      return endTree(runId);
    })
    .catch(async (error): Promise<Exit> => ({ end: await endAfter(error, project, runId) }));
  // Whatever went wrong after a stop went wrong because of it.
  const cause = signal.reason as Cause | undefined;
  const finished = 'end' in result && ['landed', 'reported'].includes(result.end.outcome);
  const exit: Exit = cause && !finished ? { end: { outcome: 'interrupted', cause } } : result;

  if ('handBack' in exit) {
    await project.store.update((board) => handBack(liveRunOf(board, runId).run, exit.handBack));
    return;
  }
  const { end } = exit;
  const report = (error: unknown): void => log({ type: 'output', text: wordError(error) });
  if (end.outcome === 'landed' && live.run.autoApply) await apply(project, live, log, signal).catch(report);
  const ending = liveRunOf(await project.store.read(), runId);
  await noteLessons(project, lessonsOf(ending, end, Date.now())).catch(report);
  if (hasNewFollowUps(ending)) await makeFollowUps(project, runId).catch(report);
  log({ type: 'end', outcome: end.outcome, cause: end.cause });
  await project.store.update((board) => endRun(board, runId, end, Date.now()));
  if (cause?.kind === 'runner-died') return notifyPerson(project, await project.store.read());
  await dispatch(project);
  await sweep(project);
}

async function apply(project: Project, { run }: LiveRun, log: Log, signal: AbortSignal): Promise<void> {
  const engine = run.engine ? engineNamed(await loadConfig(project.root), run.engine) : undefined;
  await applyLanded(project, { signal, log, checkElsewhere: engine && checksOn(engine) }, JUNRO);
}

async function makeFollowUps(project: Project, runId: string): Promise<void> {
  const suggest = await suggesterFor(project);
  await project.store.update((board) => addFollowUps(board, liveRunOf(board, runId), suggest, Date.now()));
}

async function work(project: Project, live: LiveRun, log: Log, signal: AbortSignal): Promise<Exit> {
  const [config, workflows] = await Promise.all([loadConfig(project.root), loadWorkflows(project.root)]);
  const workflow = findWorkflow(workflows, live.run.workflow);
  const onStart = (pid: number): void => noteChild(project, live.run.id, pid);
  const onWait = (awaitedCheck?: string): Promise<void> =>
    project.store.update((board) => void Object.assign(liveRunOf(board, live.run.id).run, { awaitedCheck }));
  const job: Job = { ...live, project, config, workflow, tag: live.run.id, log, signal, onStart, onWait };
  if (live.run.engine) {
    job.engine = engineNamed(config, live.run.engine);
    job.checkElsewhere = checksOn(job.engine);
  }
  return withPorts(job, () => runStages(job));
}

async function endAfter(error: unknown, project: Project, runId: string): Promise<RunEnd> {
  const { commit } = liveRunOf(await project.store.read(), runId).run;
  if (commit && (await hasLanded(project.root, commit))) return { outcome: 'landed' };
  if (error instanceof SetupFailed) return { outcome: 'failed', cause: error.failure };
  // A refusal sends the card back to Ready and stops dispatch. Git may well have failed on this card's files only.
  const refused = ![undefined, 'git-failed'].includes(refusalOf(error)?.kind);
  return { outcome: 'failed', cause: { kind: refused ? 'refused' : 'internal', detail: wordError(error) } };
}
