import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { applyLanded } from '../../../src/app/landing/apply';
import { revertCard } from '../../../src/app/landing/undo';
import { edit, ignoredEdit } from './agent-actions';
import { chooseFault, cliUnder, wordStrike } from './faults';
import { changesNotThePersons, outOfReach } from './invariants';
import { notIn } from './model';

export async function apply(world, say, { withFaults = true } = {}) {
  say('Apply');
  const couldTidyUp = await command(world, say, withFaults && 'apply', applyLanded, ['apply']);
  const left = couldTidyUp ? changesNotThePersons(world) : [];
  if (left.length > 0) throw new Error(`Part of an Apply is left in the checkout: ${left.join(', ')}.`);
}

export async function undo(world, say, { id }) {
  say(`Undo ${id}`);
  await command(world, say, 'undo', (project) => revertCard(project, id), ['revert', id]);
  if (world.card(id).status !== 'done') world.model.mark('undone', world.model.workOf(id));
}

/** Half of the time it meets a fault, if `aim` names some. False if that gave it no chance to tidy up. */
async function command(world, say, aim, useCase, args) {
  if (!aim || world.dice.oneIn(2)) {
    say(`→ ${await world.inProcess(useCase)}`);
    return true;
  }
  const fault = chooseFault(world, aim);
  const ending = await cliUnder(world, fault, args);
  say(`with ${fault.name} → ${ending}${wordStrike(fault)}`);
  return ending !== 'killed' && !fault.limit;
}

/** An edit that stays uncommitted, in the person's checkout or in a card's folder if it has one. */
export function type(world, say, card = undefined) {
  const id = card && world.repo.has(join(world.repo.worktree(card.id), 'notes.txt')) ? card.id : undefined;
  const line = world.dice.oneIn(4) ? ignoredEdit(world) : edit(world);
  say(`The person edits ${id ? `the folder of ${id}` : 'their checkout'}: ${line}`);
  world.sh(line, id && world.repo.worktree(id));
}

export function commit(world, say) {
  const side = world.dice.pick(['left', 'right']);
  const line = world.dice.oneIn(5) ? `touch ${side}-person` : edit(world);
  const file = line.split(' ').slice(0, 3).at(-1);
  useGit(world, say, `${line} && git add ${file} && git commit -m Mine ${file}`);
}

export function squashMerge(world, say) {
  const message = world.dice.pick(['--no-edit', '-m Squashed']);
  useGit(world, say, `git merge --squash junro/landed && git commit ${message}`, 'git reset --merge');
}

export function rebase(world, say) {
  const onto = world.dice.pick(['junro/landed', 'main', '--force-rebase --root']);
  // Another committer makes other commits, even within the same second.
  useGit(world, say, `git -c user.name=Step${world.steps.length} rebase ${onto}`, 'git rebase --abort');
}

export const reset = (world, say) => useGit(world, say, 'git reset --keep HEAD^');

export function switchBranch(world, say) {
  const other = world.repo.git('branch', '--show-current') === 'main' ? 'topic' : 'main';
  useGit(world, say, `git switch ${other} || git switch -c ${other} ${world.dice.pick(['HEAD', 'HEAD^'])}`);
}

/** The person gives up on a conflict, and takes back a commit that fails the checks. What they leave behind is their choice. */
function useGit(world, say, script, giveUp = ':') {
  const { model, repo, sh } = world;
  // Git tells the person to remove a lock that a dead git has left.
  rmSync(join(repo.root, '.git/index.lock'), { force: true });
  say(`The person runs: ${script}`);
  const before = repo.git('rev-parse', 'HEAD');
  if (sh(`{ ${script}; } || { ${giveUp}; exit 1; }`).status !== 0) return say('→ git refuses');
  if (!world.passes('HEAD')) {
    repo.git('reset', '--keep', before);
    return say('→ fails the checks, and is taken back');
  }
  const [had, has] = [world.contentOf(before), world.contentOf('HEAD')];
  model.mark(
    'rejected',
    notIn([has], model.writes).filter(({ bytes }) => had.includes(bytes)),
  );
  model.mark('thrownAway', outOfReach(world));
}
