import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Agent } from '../../agents/agent';
import { requireAgent } from '../../agents/probe';
import { resolveAgent } from '../../agents/registry';
import { runAgent } from '../../agents/session';
import type { CommandContext, Included } from '../../app/checking/commands';
import { runEnvironment } from '../../app/checking/environment';
import { setUp } from '../../app/checking/setup';
import { FORMS, type Outcome, type SessionJob } from '../../app/engines/messages';
import type { AgentResult } from '../../core/run/events';
import { cardFolder } from '../../git/card-folder';
import { CardWorktree } from '../../git/card-worktree';
import { draftCommit, treeOf } from '../../git/merge';
import { packOf } from '../../git/packs';
import { addWorktree, copyIncluded } from '../../git/worktrees';
import type { Home } from './home';

/** The pause between two looks at an author's work doubles, up to this. */
const LOOK_MS = { first: 2000, most: 30_000 };
/** Home refuses a commit that is very large. */
const LONGEST_MESSAGE = 20_000;

/** A job on this side. Its `tag` is its id. */
export interface FarJob extends CommandContext {
  home: Home;
  /** Holds what came with the job. */
  folder: string;
  commit: string;
  included: Included;
  /** What else goes into the agent's folder. */
  extra: Included;
}

export async function runFarSession(far: FarJob, job: SessionJob): Promise<Outcome> {
  const { project, commit, tag, included, extra } = far;
  const { root } = project;
  const agent = resolveAgent(job.agent, far.config.agents);
  if (!job.edits) {
    const folder = cardFolder(root, tag);
    await addWorktree(root, folder, ['--detach', commit]);
    await requireAgent(agent, folder);
    for (const { from, files } of [included, extra]) await copyIncluded(from, folder, files);
    return { kind: 'session', session: await converse(far, job, agent, folder) };
  }

  let failure: { detail: string } | undefined;
  const worktree = await CardWorktree.open(root, tag, commit, async (folder) => {
    failure = await setUp(far, folder, commit, false);
    await copyIncluded(extra.from, folder, extra.files);
  });
  if (failure) return { kind: 'setup-failed', detail: failure.detail };
  // The agent's program may be one that the set-up installs.
  await requireAgent(agent, worktree.folder);
  await worktree.noteLeftBehind(agent.leavesBehind);

  const courier = new Courier(far, await treeOf(root, commit));
  const over = new AbortController();
  const meanwhile = sendNowAndThen(worktree, courier, over.signal);
  const session = await converse(far, job, agent, worktree.folder).finally(() => {
    over.abort();
    return meanwhile;
  });
  far.home.gone.throwIfAborted();
  await worktree.unlock();
  const [tree, message] = await Promise.all([finalTree(worktree, commit), worktree.ownMessage()]);
  await courier.send(tree, message?.slice(0, LONGEST_MESSAGE));
  return { kind: 'session', session, work: courier.work };
}

async function converse(far: FarJob, job: SessionJob, agent: Agent, folder: string): Promise<AgentResult> {
  const { home, tag, signal } = far;
  const readable = join(far.folder, 'readable');
  const briefFile = join(readable, 'brief.md');
  await mkdir(readable, { recursive: true });
  await writeFile(briefFile, job.brief);
  const task = {
    ...job,
    briefFile,
    folder,
    readable,
    scratch: join(far.folder, 'scratch'),
    form: job.form && FORMS[job.form],
    env: { ...runEnvironment(far.port), ...job.env, JUNRO_BRIEF: briefFile },
  };
  return runAgent(agent, task, { tag, signal, onEvent: (event) => home.tell({ type: 'event', event }) });
}

/** An author who has checked out an older commit has not undone what came after it. */
async function finalTree(worktree: CardWorktree, commit: string): Promise<string> {
  const tree = await worktree.collect();
  if ((await worktree.base()) === commit) return tree;
  await worktree.moveOnto(commit);
  return worktree.snapshot();
}

async function sendNowAndThen(worktree: CardWorktree, courier: Courier, signal: AbortSignal): Promise<void> {
  for (
    let ms = LOOK_MS.first;
    await sleep(ms, true, { signal }).catch(() => false);
    ms = Math.min(2 * ms, LOOK_MS.most)
  ) {
    // A file may go while git reads it. The next look makes up for that.
    const tree = await worktree.peek().catch(() => undefined);
    if (tree) await courier.send(tree).catch(() => undefined);
  }
}

/** Sends an author's files home, without what has gone before. */
class Courier {
  work: string;

  constructor(
    private readonly far: FarJob,
    private tree: string,
  ) {
    this.work = far.commit;
  }

  async send(tree: string, message?: string): Promise<void> {
    const { home, commit, project } = this.far;
    if (tree === this.tree && !message) return;
    const work = await draftCommit(project.root, tree, commit, message);
    const pack = packOf(project.root, work, [commit, this.work]);
    await home.sender.sendWith(pack, { type: 'work', commit: work }, home.gone);
    [this.tree, this.work] = [tree, work];
  }
}
