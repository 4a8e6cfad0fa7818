import type { Card } from '../../core/board/card';
import type { Pull } from '../../core/board/pull';
import type { Run } from '../../core/run/run';
import { git, isAncestor } from '../../git/git';
import { CARD_TRAILER, copiesIn, countTrailer, UNDO_TRAILER } from '../../git/history';

/** One commit of a pull request: what a run landed, or the undoing of that. */
export interface Step {
  card: Card;
  run: Run;
  /** The commit that landed. */
  commit: string;
  undoes: boolean;
}

/** All that a card has ever landed and undone. */
export const stepsOf = (card: Card): Step[] =>
  card.runs.flatMap((run) => {
    const { outcome, commit, reverted, setAside } = run;
    if (outcome !== 'landed' || !commit || setAside) return [];
    return (reverted ? [false, true] : [false]).map((undoes) => ({ card, run, commit, undoes }));
  });

/** The commit that the step made on `junro/landed`. */
export const landedAs = ({ run, commit, undoes }: Step): string => (undoes ? (run.reverted ?? '') : commit);

export const trailerOf = ({ card, undoes }: Step): string =>
  `${undoes ? UNDO_TRAILER : CARD_TRAILER}: ${card.id}`;

const isOn = ({ runs, undone = [] }: Pull, { run, undoes }: Step): boolean =>
  (undoes ? undone : runs).includes(run.id);

/**
 * Those of the steps that `tip` has, in any form. `known` are the pull requests whose pushed work it is sure to have,
 * and `pulls` are all of the board's.
 */
export async function stepsIn(
  root: string,
  tip: string,
  steps: Step[],
  known: Pull[],
  pulls: Pull[],
): Promise<Set<Step>> {
  const outside = await git(root, ['rev-list', '--ignore-missing', '--stdin'], {
    input: [`^${tip}`, ...steps.map(landedAs), ''].join('\n'),
  });
  const lacking = new Set(outside.split('\n'));
  const present = new Set(steps.filter((step) => !lacking.has(landedAs(step))));
  const wasPushed = (step: Step): boolean => pulls.some((pull) => isOn(pull, step));
  // A card may have landed twice, so each trailer stands for one step, and first for one that was pushed.
  const claims = (step: Step): number => (wasPushed(step) ? 2 : step.run.reverted ? 0 : 1);
  const used = new Map<string, number>();
  for (const step of steps.filter((each) => !present.has(each)).sort((a, b) => claims(b) - claims(a))) {
    const trailer = trailerOf(step);
    const range = [tip, `^${landedAs(step)}`];
    const named = await copiesIn(root, range, trailer, step.commit);
    // A commit that does not say which board it is from needs the subject too, unless the step went out from this one.
    const isSure = wasPushed(step) || named.every(({ boards }) => boards.length > 0);
    const subject = isSure ? '' : await git(root, ['log', '-1', '--format=%s', step.commit]);
    const copies = isSure
      ? named
      : await copiesIn(root, [...range, '--all-match', `--grep=${subject}`], trailer, step.commit);
    const copy = copies.find(
      (each) => countTrailer([each], trailer) > (used.get(`${each.id} ${trailer}`) ?? 0),
    );
    if (copy) used.set(`${copy.id} ${trailer}`, (used.get(`${copy.id} ${trailer}`) ?? 0) + 1);
    const takenIn = !step.undoes && step.run.takenIn;
    if (copy || known.some((pull) => isOn(pull, step)) || (takenIn && (await isAncestor(root, takenIn, tip))))
      present.add(step);
  }
  return present;
}

/** What a commit that has `present` still needs. The undoings come first, so that work can be done again over them. */
export function stepsToCarry(steps: Step[], present: ReadonlySet<Step>): Step[] {
  const there = new Set([...present].flatMap(({ run, undoes }) => (undoes ? [] : run)));
  const needed = steps
    .filter((step) => !present.has(step) && (step.undoes ? there.has(step.run) : !step.run.reverted))
    .sort((a, b) => (a.run.number ?? 0) - (b.run.number ?? 0));
  return [...needed.filter(({ undoes }) => undoes).reverse(), ...needed.filter(({ undoes }) => !undoes)];
}
