import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { notIn } from './model';
import { contentsUnder } from './world';

const namesOf = (writes) => writes.map(({ name }) => name).join(', ');

/** The writes that are in no ref, stash or kept file, and in no worktree. A card's worktree includes its reflog. */
export function outOfReach({ repo, model, sh }) {
  const folders = [repo.root, `${repo.root}.worktrees`, join(repo.root, '.git/junro/kept')];
  // Work that was undone, and also taken out of the person's branch, has been discarded on request.
  // So has the person's own commit that they reset away, although a card's branch may hold it for a while.
  const writes = model.writes.filter(
    ({ card, thrownAway, undone, rejected }) => !thrownAway && !(rejected && (undone || !card)),
  );
  const inNoFile = notIn(folders.flatMap(contentsUnder), writes);
  if (inNoFile.length === 0) return [];
  const { stdout } = sh(`
    logged=$(cat .git/logs/refs/stash .git/worktrees/junro-sh*/logs/HEAD | cut -d ' ' -f 2)
    git rev-list --objects --no-object-names --ignore-missing --all $logged | git cat-file --batch`);
  return notIn([stdout], inNoFile);
}

/** The uncommitted files of the person's checkout in which they have written nothing. */
export function changesNotThePersons({ model, repo, sh }) {
  const theirs = model.writes.filter(({ card }) => !card);
  const isTheirs = (file) =>
    file.endsWith('-person') ||
    (repo.has(file) && notIn([readFileSync(join(repo.root, file))], theirs).length < theirs.length);
  const changed = String(sh('git status --porcelain').stdout).match(/(?<=^...).+/gm) ?? [];
  return changed.filter((file) => !isTheirs(file));
}

/** Makes a function that gives the promises which are broken at the moment. */
export function invariantsOf(world) {
  const { sh, model } = world;
  let landed = { commit: '', passes: true, content: Buffer.alloc(0) };
  return () => {
    const commit = String(sh('git rev-parse --verify --quiet junro/landed').stdout).trim();
    if (commit !== landed.commit)
      landed = { commit, passes: world.passes(commit), content: world.contentOf(commit) };
    const done = world.cards().filter(({ status }) => status === 'done');
    const owed = done
      .flatMap(({ id }) => model.workOf(id))
      .filter(({ undone, rejected }) => !undone && !rejected);
    const [missing, lost] = [notIn([landed.content], owed), outOfReach(world)];
    return [
      !landed.passes && 'The landed tip fails the checks.',
      missing.length > 0 && `The landed tip lacks the work of a done card: ${namesOf(missing)}.`,
      lost.length > 0 && `Written and now out of reach: ${namesOf(lost)}.`,
    ].filter(Boolean);
  };
}
