import { currentBase } from '../../app/landing/base';
import { unappliedWork } from '../../app/landing/landed';
import { inReadingPlace } from '../../app/runs/reading-place';
import { cardsById } from '../../core/board/board';
import type { StageResult } from '../../core/run/stages';
import { verdictOn } from '../../core/run/verdict';
import type { Job } from '../job';
import { agentOf, askAgent, submittedSession } from '../session';

/** The `author` stage of a run that changes nothing. It is the last: there is nothing to check or land. */
export async function research(job: Job): Promise<StageResult> {
  const session =
    job.run.mode === 'supervised'
      ? await inReadingPlace(job.project, agentOf(job), await commitToRead(job), (folder) =>
          askAgent(job, folder, {}),
        )
      : await submittedSession(job);
  return { end: verdictOn(session, { edits: false, changed: false }) ?? { outcome: 'reported' } };
}

/** Undefined when the person's checkout already has all that the card's prerequisites landed. */
async function commitToRead({ project, card }: Job): Promise<string | undefined> {
  if (card.after.length === 0) return undefined;
  const board = await project.store.read();
  const byId = cardsById(board);
  const before = new Set(card.after);
  for (const id of before) byId.get(id)?.after.forEach((earlier) => before.add(earlier));
  const unapplied = await unappliedWork(project, board);
  return unapplied?.cards.some(({ id }) => before.has(id))
    ? (await currentBase(project, true)).commit
    : undefined;
}
