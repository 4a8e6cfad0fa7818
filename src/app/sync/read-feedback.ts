import type { Heard } from '../../core/board/pull';
import type { Feedback } from '../../core/sync/feedback';
import { checksOn } from '../../github/checks';
import { failureInJob } from '../../github/job-log';
import { canWrite } from '../../github/permissions';
import type { PullRequest } from '../../github/pulls';
import type { Repository } from '../../github/repository';
import { changeRequests, type Remark, unresolvedThreads } from '../../github/reviews';
import { checksDigest, checksFeedback, reviewFeedback, threadFeedback } from './feedback-text';

/** Whether each author has write access, as far as one sync has asked. */
export type Writers = Map<string, boolean>;

/** All that an open pull request asks for. It is read whole or not at all, since what is missing counts as resolved. */
export async function readFeedback(
  repository: Repository,
  pull: PullRequest,
  writers: Writers,
  heard: Heard[] = [],
): Promise<Feedback[]> {
  const trusted = async (remarks: Remark[]): Promise<Remark[]> => {
    const spoken = remarks.filter(({ body }) => body.trim());
    for (const { author } of spoken)
      if (author && !writers.has(author))
        writers.set(author, !author.endsWith('[bot]') && (await canWrite(repository, author)));
    return spoken.filter(({ author = '' }) => writers.get(author));
  };
  const feedback: Feedback[] = [];
  for (const thread of await unresolvedThreads(repository, pull.number)) {
    const [first, ...replies] = await trusted(thread.comments);
    if (first) feedback.push(threadFeedback(pull, thread, [first, ...replies]));
  }
  for (const review of await trusted(await changeRequests(repository, pull.number)))
    feedback.push(reviewFeedback(pull, review));
  const checks = await checksOn(repository, pull.head);
  const digest = checksDigest(pull, checks);
  // A card's text never changes, so the logs of a failure that has its card are not fetched again.
  const hasCard = heard.some((each) => !each.withdrawn && each.digest === digest);
  const failure = await checksFeedback(pull, checks, async ({ job }) =>
    job && !hasCard ? failureInJob(repository, job) : '',
  );
  return feedback.concat(failure ?? []);
}
