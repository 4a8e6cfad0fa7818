import type { CommandContext } from '../../app/checking/commands';
import type { Engine } from '../../app/config/config';
import { checkOnEngine } from '../../app/engines/check';
import { EngineFailure } from '../../app/engines/engine';
import { type FarSession, type FarSessionResult, sessionOnEngine } from '../../app/engines/session';
import type { AgentResult } from '../../core/run/events';
import { git } from '../../git/git';
import type { Job } from '../job';
import { SetupFailed } from '../workplaces/git';
import { asEngineJob } from './engine-job';
import type { Session } from './session';

export const checksOn =
  (engine: Engine): CommandContext['checkElsewhere'] =>
  (context, commit, subject) =>
    asEngineJob(context, engine, (placed) => checkOnEngine(placed, engine, commit, subject));

export async function sessionOn(engine: Engine, job: Job, session: Session): Promise<AgentResult> {
  const { agent, task, material, ...hooks } = session;
  const far = { ...hooks, agent: agent.name, task };
  if (!('place' in material)) {
    const commit = material.commit ?? (await git(job.project.root, ['rev-parse', 'HEAD']));
    return resultOf(await send(engine, job, { ...far, commit, files: material.files }));
  }
  const { worktree } = material.place;
  if (!worktree) throw new Error('Only a worktree can be sent to an engine');
  const commit = await worktree.pack();
  let received = commit;
  const onWork = async (work: string): Promise<void> => {
    await worktree.receive(received, work);
    received = work;
  };
  const authoring = { ...far, commit, onWork };
  const result = await send(engine, job, authoring);
  if ('session' in result || commit === (await worktree.base())) return resultOf(result);
  // The card's own work may have broken the set-up, and only its author can mend that.
  return resultOf(await send(engine, { ...job, config: { ...job.config, setup: undefined } }, authoring));
}

function send(engine: Engine, job: Job, far: FarSession): Promise<FarSessionResult> {
  return asEngineJob(job, engine, async (placed) => {
    const result = await sessionOnEngine(placed, engine, far);
    // Nobody here asked for that end, so the node is going down or has taken the job away.
    if ('session' in result && ['stopped', 'killed'].includes(result.session.ending) && !job.signal.aborted)
      throw new EngineFailure('lost', `[${result.session.ending}]`);
    return result;
  });
}

function resultOf(result: FarSessionResult): AgentResult {
  if ('setupFailure' in result) throw new SetupFailed(result.setupFailure);
  return result.session;
}
