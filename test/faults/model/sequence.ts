import { invariantsOf } from './invariants';
import { apply, commit, rebase, reset, squashMerge, switchBranch, type, undo } from './person-actions';
import { accept, killRunner, release, retry, send } from './run-actions';
import { disturbances, formTrain, releaseTrain } from './train-actions';

const STEPS = 8;
/** Runs take nearly all of the time. A train's own do not count here, and the last is kept for Retry or Accept. */
const MOST_RUNS = 3;

/** What could happen next, as `[weight, [action, what it acts on]]`. */
function possibleActions({ cards, held, sh, train }) {
  const all = cards();
  if (all.length === 0) return [[1, [send]]];
  const withStatus = (...statuses) => all.filter(({ status }) => statuses.includes(status));
  const each = (weight, action, targets) => targets.map((target) => [weight, [action, target]]);
  const runs = all.flatMap((card) => card.runs).length - (train?.cards.length ?? 0);
  const mayRun = Number(runs < MOST_RUNS - 1);
  const mayRunAgain = Number(runs < MOST_RUNS);
  const unapplied = Number(sh('git merge-base --is-ancestor junro/landed HEAD').status === 1);
  const canGoBack = Number(sh('git rev-parse HEAD^').status === 0);
  return [
    [mayRun * (held.size > 0 ? 8 : 3), [send]],
    ...each(mayRunAgain * 4, retry, withStatus('attention', 'open')),
    ...each(mayRunAgain * 4, accept, withStatus('attention')),
    ...each(4, release, [...held.keys()]),
    ...each(2, killRunner, [...held.keys()]),
    ...each(2, undo, withStatus('done')),
    ...each(1, type, all),
    [unapplied * 5, [apply]],
    [unapplied * 2, [squashMerge]],
    [3, [commit]],
    [2, [type]],
    [1, [rebase]],
    [canGoBack * 2, [reset]],
    [1, [switchBranch]],
  ];
}

/** Plays one sequence, and throws at the first step after which a promise is broken. */
export async function play(world, withTrain) {
  const { dice, held, steps } = world;
  const brokenPromises = invariantsOf(world);
  async function step([action, target = undefined]) {
    const index = steps.push(`${steps.length + 1}.`) - 1;
    await action(world, (words) => void (steps[index] += ` ${words}`), target);
    const broken = brokenPromises();
    if (broken.length > 0) throw new Error(broken.join(' '));
  }
  async function playUpTo(count) {
    while (steps.length < count) await step(dice.weighted(possibleActions(world)));
  }
  if (withTrain) {
    await playUpTo(dice.below(4));
    await step([formTrain]);
    for (let left = dice.below(3); left > 0; left--) await step(dice.weighted(disturbances(world)));
    await step([releaseTrain]);
  }
  await playUpTo(STEPS);
  for (const id of [...held.keys()]) await step([release, id]);
  // Apply tidies up, which is where work could be lost last.
  await step([apply, { withFaults: false }]);
}
