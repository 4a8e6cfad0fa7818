import { inCheckFolder } from '../app/checking/check-folder';
import { sharedTextOf } from '../app/shipping/local-paths';
import { commitMessages } from '../core/run/commit-message';
import type { Setback } from '../core/run/stages';
import { recentSubjects } from '../git/history';
import { commitHooks, commitThroughHooks } from '../git/hooks';
import { draftCommit, newCommit } from '../git/merge';
import { requireSigner } from '../git/trial';
import type { Job } from './job';

const LONGEST_COMPLAINT = 4000;

/** The card's commit. The repository's hooks run on it in a check folder, where they can disturb nobody's files. */
export async function makeCommit(
  job: Job,
  tree: string,
  base: string,
  ownMessage?: string,
): Promise<string | Setback> {
  const { project, card, run } = job;
  const { root } = project;
  const [hooks, history] = await Promise.all([commitHooks(root), recentSubjects(root, base)]);
  const shared = sharedTextOf(root);
  const boardId = (await job.project.store.read()).id;
  const messages = commitMessages({ boardId, card, run, history, ownMessage, shared });
  // A key that has locked itself meanwhile is no fault of the work's, nor of a hook's.
  await requireSigner(root);
  if (!hooks) return newCommit(root, tree, [base], messages[0] ?? '');
  return inCheckFolder(job, await draftCommit(root, tree, base), async (folder, failure) => {
    if (failure) return failure;
    const made = await commitThroughHooks(folder, hooks, messages);
    job.signal.throwIfAborted();
    return 'commit' in made
      ? made.commit
      : { kind: 'commit', detail: made.complaint.slice(-LONGEST_COMPLAINT) };
  });
}
