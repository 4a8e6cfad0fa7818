import { runEnvironment } from '../app/checking/environment';
import { takePorts } from '../app/checking/ports';
import { reservePorts } from '../app/checking/reservations';
import { deferUpdate, type Job } from './job';

/** Gives the job its ten ports while `work` lasts. */
export async function withPorts<T>(job: Job, work: () => Promise<T>): Promise<T> {
  const { project, card, run } = job;
  const { port, release } = await takePorts(card.runs.findLast((each) => each.port)?.port, run.id);
  job.port = port;
  // Whoever handed the work in keeps their ports. If they have a server there, the checks have got others.
  if (run.mode !== 'submitted') deferUpdate(job, { port });
  // This fails in a read-only home, where the ports are still passed over while something listens on them.
  if (run.mode === 'opening') await reservePorts(project, run.id, port).catch(() => undefined);
  // Git's hooks inherit it.
  Object.assign(process.env, runEnvironment(port));
  return work().finally(release);
}
