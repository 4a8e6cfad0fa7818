import type { Card } from '../../core/board/card';
import { JUNRO } from '../../core/board/journal';
import type { Pull } from '../../core/board/pull';
import { refusalOf, refuse } from '../../core/refusal';
import type { Cause } from '../../core/run/run';
import { type Changes, type Feedback, takeFeedback } from '../../core/sync/feedback';
import type { Remotes } from '../../github/remotes';
import { withLock } from '../../process/lock';
import { currentBoard } from '../change';
import { contextFor, lockFolder, type Watcher } from '../checking/commands';
import { currentBase } from '../landing/base';
import { landedStateOf } from '../landing/landed-state';
import type { Project } from '../project';
import { sweep } from '../runs/sweep';
import { type Destination, findDestination } from '../shipping/destination';
import { wordError } from '../wording/refusal';
import { followBase } from './follow-base';
import { noteMergedWork } from './merged-work';
import { followPulls } from './pull-states';
import { readFeedback, type Writers } from './read-feedback';

export interface News extends Changes {
  remotes: Remotes;
  /** The remote's branch that work is merged into, as in `origin/main`. */
  base: string;
  /** Those that were open before. */
  pulls: Pull[];
  merged: Card[];
  /** Those whose merged work a force push has taken out of the base. */
  dropped: Card[];
  /** The authors whose comments were left out. */
  ignored: string[];
  /** Why comments and checks could not be read. The rest has been done. */
  failure?: string;
}

export interface Synced extends News {
  /** The person's branch, if it has yet to pull merged work. */
  behind?: string;
  /** Why runs cannot go on from the merged work. */
  apart?: Cause;
}

/** Learns what became of the pull requests, and moves `junro/landed` onto what was merged. It pushes nothing. */
export async function sync(project: Project, watcher: Watcher = {}): Promise<Synced> {
  if (!project.git) refuse({ kind: 'needs-git' });
  const context = await contextFor(project, watcher);
  const { signal } = context;
  const news = await withLock(lockFolder(project, 'ship'), signal, () => takeNews(project, signal));
  if (!(await project.store.read()).merged) return news;
  const { apart } = await currentBase(context, true).finally(() => sweep(project));
  const { unpulled } = await landedStateOf(project, await project.store.read(), true);
  return { ...news, apart, behind: unpulled?.branch };
}

/** Changes only the board, and runs none of the project's commands. The caller holds the lock on shipping. */
export async function takeNews(project: Project, signal: AbortSignal): Promise<News> {
  // A run that died just after landing is known by its commit, which has to be settled before that is carried.
  const board = await currentBoard(project);
  const destination = await findDestination(project.root, board, undefined, signal);
  const { remotes } = destination;
  const pulls = await followPulls(project.root, board, destination);
  // The commits that it notes must not be carried elsewhere meanwhile.
  const work = await withLock(lockFolder(project, 'catch-up'), signal, async () => ({
    dropped: await followBase(project, destination),
    merged: await noteMergedWork(project, destination),
  }));
  const { asked, ...read } = await readAllFeedback(destination, signal);
  // A pull request is recorded as ended last, so that a sync which was cut short is made again.
  const changes = await project.store.update((now) => {
    now.pulls &&= now.pulls.map(
      (each) => structuredClone(pulls.find(({ branch }) => branch === each.branch)) ?? each,
    );
    return (now.pulls ?? []).flatMap((pull) => {
      const feedback = asked.get(pull.branch);
      return feedback ? takeFeedback(now, pull, feedback, { who: JUNRO, at: Date.now() }) : [];
    });
  });
  const added = changes.flatMap((each) => each.added);
  const withdrawn = changes.flatMap((each) => each.withdrawn);
  return { remotes, base: `${remotes.base}/${destination.base}`, pulls, ...work, added, withdrawn, ...read };
}

/** By branch. A pull request that has ended asks for nothing, and one that could not be read is absent. */
async function readAllFeedback(
  { remotes: { github }, pulls, onGitHub }: Destination,
  signal: AbortSignal,
): Promise<{ asked: Map<string, Feedback[]> } & Pick<News, 'ignored' | 'failure'>> {
  const writers: Writers = new Map();
  const asked = new Map<string, Feedback[]>();
  let failure: string | undefined;
  for (const { branch, state, heard } of pulls) {
    signal.throwIfAborted();
    const found = onGitHub.get(branch);
    if (state !== 'open') asked.set(branch, []);
    else if (found && typeof github !== 'string')
      try {
        asked.set(branch, await readFeedback(github.base, found, writers, heard));
      } catch (error) {
        if (!refusalOf(error)) throw error;
        failure ??= wordError(error);
      }
  }
  return { asked, failure, ignored: [...writers].flatMap(([author, writes]) => (writes ? [] : author)) };
}
