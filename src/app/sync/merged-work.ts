import { cardsById } from '../../core/board/board';
import type { Card } from '../../core/board/card';
import { idsOf } from '../../core/board/edits';
import { JUNRO, record } from '../../core/board/journal';
import { pullOf } from '../../core/board/pull';
import { git } from '../../git/git';
import { cardsIn, type Commit, commitsIn } from '../../git/history';
import { hasLandedFiles, landedStateOf } from '../landing/landed-state';
import type { Project } from '../project';
import type { Destination } from '../shipping/destination';
import { landedAs, type Step, stepsIn, stepsOf, trailerOf } from '../shipping/steps';

/**
 * Notes on the board which commits here the remote's base has in another form, and returns their cards. That one change
 * is all: `junro/landed` follows from it the next time that anyone needs the base.
 */
export async function noteMergedWork(project: Project, destination: Destination): Promise<Card[]> {
  const { root, store } = project;
  const board = await store.read();
  const commit = destination.bases.tips.get(destination.base);
  if (!board.base || !commit) return [];
  const { branch, tip, landed, pending } = await landedStateOf(project, board, true);
  // Cards that were applied may have been shipped too.
  const here = [...(await commitsIn(root, ['--no-merges', tip, `^${commit}`])), ...pending];

  const { pulls, base } = destination;
  const merged = pulls.filter((pull) => pull.state === 'merged' && pull.base === base);
  const byId = cardsById(board);
  const all = cardsIn(here)
    .flatMap((id) => byId.get(id) ?? [])
    .flatMap(stepsOf);
  // A teammate's board has the same ids, so a trailer alone does not outweigh GitHub's word that nothing was merged.
  const vouching = pulls.filter(({ state, number }) => state === 'merged' || !number);
  const present = await stepsIn(root, commit, all, merged, vouching);
  const copies = await copiesOf(root, all, here);
  // Work that was merged by hand is known by its files, once it is all there.
  const isAllThere =
    landed &&
    pending[0] &&
    (await hasLandedFiles(root, await commitsIn(root, [commit, `^${landed}`]), `${pending[0].id}^`, landed));
  const steps = [...copies].filter(
    ([step, copy]) => present.has(step) || (isAllThere && pending.includes(copy)),
  );
  const borrowed = here.filter(
    ({ goesWith }) => goesWith && merged.some((pull) => pull === pullOf({ pulls }, { id: goesWith })),
  );
  const news = steps.filter(([{ run, undoes }, copy]) => pending.includes(copy) || (!undoes && !run.takenIn));
  if (news.length === 0 && !borrowed.some((each) => pending.includes(each))) return [];

  const replaces = [...steps.map(([, copy]) => copy), ...borrowed].map(({ id }) => id);
  const found = [...new Set(news.map(([{ card }]) => card))];
  const runIds = new Set(news.flatMap(([{ run, undoes }]) => (undoes ? [] : run.id)));
  await store.update((now) => {
    now.merged = { branch, commit, replaces: [...new Set([...(now.merged?.replaces ?? []), ...replaces])] };
    if (now.base) now.base.apart = undefined;
    for (const run of now.cards.flatMap(({ runs }) => runs)) if (runIds.has(run.id)) run.takenIn = commit;
    if (found.length > 0) record(now, { who: JUNRO, at: Date.now() }, 'applied', idsOf(found));
  });
  return found;
}

/** The commit that stands for each step now. One that was carried to a new base has kept its trailer and its date. */
async function copiesOf(root: string, steps: Step[], commits: Commit[]): Promise<Map<Step, Commit>> {
  const originals = new Set(steps.map(landedAs));
  const dates = await authorDates(root, [...originals, ...commits.map(({ id }) => id)]);
  const copies = new Map<Step, Commit>();
  const free = new Set(commits);
  for (const step of steps) {
    const named = [...free].filter(
      ({ trailers }) => trailers.length === 1 && trailers[0] === trailerOf(step),
    );
    const copy =
      named.find(({ id }) => id === landedAs(step)) ??
      named.find(({ id }) => !originals.has(id) && dates.get(id) === dates.get(landedAs(step)));
    if (copy && free.delete(copy)) copies.set(step, copy);
  }
  return copies;
}

async function authorDates(root: string, commits: string[]): Promise<Map<string, string>> {
  if (commits.length === 0) return new Map();
  const listing = await git(root, ['log', '--no-walk', '--ignore-missing', '--format=%H %at', '--stdin'], {
    input: `${commits.join('\n')}\n`,
  });
  return new Map([...listing.matchAll(/^([\da-f]+) (\d+)$/gm)].map(([, id = '', date = '']) => [id, date]));
}
