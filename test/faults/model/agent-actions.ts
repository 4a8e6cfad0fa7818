import { HEADINGS } from './world';

/** A line of shell that adds text or binary bytes to a new file, or to one that everybody changes. */
export function edit({ dice, model }, card = undefined) {
  const own = (binary) => {
    const write = model.plan(binary, card);
    return `put ${write} ${write}.${binary ? 'bin' : 'txt'}`;
  };
  return dice.weighted([
    [2, () => own(false)],
    [2, () => own(true)],
    [3, () => `put ${model.plan(false, card)} notes.txt ${dice.pick(HEADINGS)}`],
    [2, () => `put ${model.plan(true, card)} logo.bin`],
  ])();
}

export const ignoredEdit = ({ dice, model }) => `put ${model.plan(dice.oneIn(2))} settings.local`;

/** What an agent does in one session, in the words of agent.sh. */
export function agentScript(world, card) {
  const { dice, model, steps } = world;
  const elsewhere = (n) => dice.pick(['--detach', `-b side-${steps.length}-${n}`]);
  const action = (_, n) =>
    dice.weighted([
      [3, () => edit(world, card)],
      [2, () => ignoredEdit(world)],
      [2, () => 'commit'],
      [1, () => `stash; ${edit(world, card)}`],
      [1, () => `switch ${elsewhere(n)}`],
      [1, () => `detour ${model.plan(false, card)} ${elsewhere(n)}`],
      [1, () => 'flag broken'],
      // This passes in the agent's folder, and nowhere else.
      [1, () => `flag needs; ${ignoredEdit(world)}`],
    ])();
  // Cards take sides in turn, so that two of them pass alone and fail together.
  const side = world.cards().findIndex(({ id }) => id === card) % 2 ? 'left' : 'right';
  return [
    edit(world, card),
    ...(dice.oneIn(3) ? [`flag ${side}`] : []),
    ...Array.from({ length: dice.below(3) }, action),
  ].join('; ');
}
