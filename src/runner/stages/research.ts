import { currentBase } from '../../app/landing/base';
import { unappliedWork } from '../../app/landing/unapplied';
import { cardsById } from '../../core/board/board';
import { idsOf } from '../../core/board/edits';
import { ancestorsOf } from '../../core/board/prerequisites';
import { judgeAnswer } from '../../core/run/judge-answer';
import type { StageResult } from '../../core/run/stages';
import type { Job } from '../job';
import { askAuthor, submittedSession } from '../authoring';

/** The `author` stage of a run that changes nothing. It is the last: there is nothing to check or land. */
export async function research(job: Job): Promise<StageResult> {
  const session =
    job.run.mode === 'supervised'
      ? await askAuthor(job, { commit: await commitToRead(job) }, {})
      : await submittedSession(job);
  return judgeAnswer(session, { edits: false, changed: false });
}

/** Undefined when the person's checkout already has all that the card's prerequisites landed. */
async function commitToRead(job: Job): Promise<string | undefined> {
  const { project, card } = job;
  if (card.after.length === 0) return undefined;
  const board = await project.store.read();
  const before = new Set(idsOf(ancestorsOf(card, cardsById(board))));
  const unapplied = await unappliedWork(project, board);
  return unapplied?.cards.some(({ id }) => before.has(id))
    ? (await currentBase(job, true)).commit
    : undefined;
}
