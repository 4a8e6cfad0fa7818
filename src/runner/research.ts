import { currentBase } from '../app/landing/base';
import { unappliedWork } from '../app/landing/landed';
import { inReadingPlace } from '../app/runs/reading-place';
import { cardsById } from '../core/board/board';
import { verdictOn } from '../core/run/verdict';
import type { Parting } from './editing';
import type { Job } from './job';
import { agentOf, askAgent, saveBrief, submittedSession } from './session';

export async function runResearch(job: Job): Promise<Parting> {
  if (job.run.mode === 'opening') {
    await saveBrief(job, {});
    return { handBack: undefined };
  }
  const session =
    job.run.mode === 'supervised'
      ? await inReadingPlace(job.project, agentOf(job), await commitToRead(job), (folder) =>
          askAgent(job, folder, {}),
        )
      : await submittedSession(job);
  return verdictOn(session, { edits: false, changed: false }) ?? { outcome: 'reported' };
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
