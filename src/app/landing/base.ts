import type { Board } from '../../core/board/board';
import { refuse } from '../../core/refusal';
import { CARD_BRANCH } from '../../git/card-refs';
import { listBranches } from '../../git/checkout';
import { isAncestor, resolve } from '../../git/git';
import { LANDED, mergeWithLanded, moveLanded } from '../../git/landed';
import type { Project } from '../project';

/** How `junro/landed` stands to the person's branch. */
export interface Footing {
  branch: string;
  tip: string;
  landed?: string;
  unapplied: boolean;
}

/**
 * While nothing is unapplied, landed work follows whichever branch the person is on, unless `stay` asks for
 * the branch that runs in progress began on. Otherwise it keeps to the branch that it was based on.
 */
export async function footingOf(
  { root }: Project,
  { base }: Pick<Board, 'base'>,
  stay = false,
): Promise<Footing> {
  const branches = await listBranches(root);
  const theirs = branches.filter(({ branch }) => branch !== LANDED && !branch.startsWith(CARD_BRANCH));
  const current = theirs.find((each) => each.current);
  const based = theirs.find(({ branch }) => branch === base?.branch);
  const landed = branches.find(({ branch }) => branch === LANDED)?.tip;
  const chosen = (stay ? (based ?? current) : (current ?? based)) ?? refuse({ kind: 'no-branch' });
  const applied =
    !landed ||
    landed === base?.commit ||
    (await isAncestor(root, landed, chosen.tip)) ||
    (based && based !== chosen && (await isAncestor(root, landed, based.tip)));
  const { branch, tip } = applied ? chosen : (based ?? chosen);
  return { branch, tip, landed, unapplied: !applied };
}

export interface Base {
  /** What to build on: landed work together with the person's branch. */
  commit: string;
  /** Where `junro/landed` was when that was worked out. */
  landed: string;
}

export async function currentBase(project: Project, stay: boolean): Promise<Base> {
  const { root, store } = project;
  const board = await store.read();
  const { branch, tip, landed, unapplied } = await footingOf(project, board, stay);
  if (landed && unapplied) {
    const commit = await mergeWithLanded(root, branch, tip, landed);
    if (board.base?.branch !== branch) await store.update((now) => void (now.base = { branch, commit: tip }));
    if (commit === landed) return { commit, landed };
    // Work that the person brought in by a squash or a rebase is applied, though no ancestor says so.
    const [merged, theirs] = await Promise.all([commit, tip].map((id) => resolve(root, `${id}^{tree}`)));
    if (merged !== theirs) return { commit, landed };
  }
  if (!(await moveLanded(root, landed, tip))) return currentBase(project, stay);
  if (board.base?.branch !== branch || board.base.commit !== tip) {
    await store.update((now) => void (now.base = { branch, commit: tip }));
  }
  // Work that has just turned out to be applied no longer ties runs to its branch.
  return unapplied ? currentBase(project, stay) : { commit: tip, landed: tip };
}
