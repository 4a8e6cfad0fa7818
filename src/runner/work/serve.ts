import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { checkCommit } from '../../app/checking/checks';
import { takePorts } from '../../app/checking/ports';
import { Config } from '../../app/config/config';
import { InnerPath, MOST_GENERATED, type Open, type Outcome } from '../../app/engines/messages';
import { speak, speakAsEnvironmentSays } from '../../app/wording/language';
import { wordError } from '../../app/wording/refusal';
import { refusalOf } from '../../core/refusal';
import { startTied } from '../../process/spawn';
import { TREE_VARIABLE } from '../../process/tree';
import { Cache, sweepCaches } from './cache';
import { Home, wordMisuse } from './home';
import { probe } from './probe';
import { receive } from './receive';
import { type FarJob, runFarSession } from './session';

/** `junro work`: does the one job that arrives on stdin, and leaves only its cache behind. */
export async function serveJob(programs: string): Promise<void> {
  if (process.stdin.isTTY) throw new Error(wordMisuse());
  const home = new Home();
  const { message: first } = await home.next();
  if (first.type !== 'open' && first.type !== 'probe') throw new Error(wordMisuse());
  speak('en', {});
  process.env.JUNRO_LANG = first.language;
  await speakAsEnvironmentSays();
  if (first.type === 'probe') {
    home.tell({ type: 'probed', findings: await probe(first) });
    return home.flush();
  }

  const outcome = await inJobFolder(home, new Cache(first.project, programs), first).catch(outcomeOf);
  // A job that this machine ended, as at a queue's time limit, has no result.
  const isCut = home.gone.aborted || (home.signal.aborted && !home.asked);
  if (!isCut) home.tell({ type: 'result', outcome });
  await home.flush();
  if (isCut) throw home.signal.reason;
}

function outcomeOf(error: unknown): Outcome {
  // Git may well have failed on this card's files only.
  const refused = ![undefined, 'git-failed'].includes(refusalOf(error)?.kind);
  return { kind: refused ? 'refused' : 'failed', detail: wordError(error) };
}

async function inJobFolder(home: Home, cache: Cache, open: Open): Promise<Outcome> {
  const { programs } = cache.project;
  const id = `job-${randomUUID().slice(0, 13)}`;
  const release = await cache.addJob(id);
  sweepAfterKill(cache.jobFolder(id), programs);
  try {
    await sweepCaches(programs);
    // With the tag, even git's processes can be found and ended.
    process.env[TREE_VARIABLE] = id;
    return await perform(home, cache, id, open);
  } finally {
    delete process.env[TREE_VARIABLE];
    // The outcome stands even if the folder has to wait for the next job's sweep.
    await cache.removeJob(id, release, home.signal.aborted).catch(() => undefined);
  }
}

/** Leaves a shell that waits for this process to end, and sweeps if the job's folder is then still there. */
function sweepAfterKill(folder: string, programs: string): void {
  const sweep = [process.execPath, join(programs, 'cli.js'), 'work', '--sweep'];
  startTied(['sh', '-c', 'read -r _; test -d "$0" && exec "$@"', folder, ...sweep], {
    env: { [TREE_VARIABLE]: undefined, ELECTRON_RUN_AS_NODE: '1' },
    apart: true,
  });
}

/** The ports are this process's until it ends. */
async function perform(home: Home, cache: Cache, id: string, open: Open): Promise<Outcome> {
  const { commit } = open;
  const folder = cache.jobFolder(id);
  const { port } = await takePorts(open.port);
  const { job, config, files } = await receive(home, cache, folder, { ...open, port });
  const far: FarJob = {
    project: cache.project,
    config: Config.parse(config),
    tag: id,
    port,
    signal: home.signal,
    log: (entry) => home.tell({ type: 'log', entry }),
    onWait: (check) => Promise.resolve(home.tell({ type: 'wait', check })),
    included: { from: join(folder, 'ignored'), files: files.ignored },
    extra: { from: join(folder, 'folder'), files: files.folder },
    home,
    folder,
    commit,
  };
  if (job.kind === 'session') return runFarSession(far, job);
  const { generated, ...checked } = await checkCommit(far, commit, job.subject);
  const sendable = generated.filter((path) => InnerPath.safeParse(path).success).slice(0, MOST_GENERATED);
  return { kind: 'checked', commit, ...checked, generated: sendable };
}
