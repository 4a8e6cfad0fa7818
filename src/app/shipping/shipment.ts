import { type Board, cardsById, cardsOf } from '../../core/board/board';
import type { Card } from '../../core/board/card';
import { idsOf } from '../../core/board/edits';
import { ancestorsOf } from '../../core/board/prerequisites';
import type { Pull } from '../../core/board/pull';
import { refuse } from '../../core/refusal';
import { landedRuns } from '../../core/run/run';
import { branchFor, choosePull } from '../../core/shipping/choose-pull';
import { unappliedWork } from '../landing/unapplied';
import type { Project } from '../project';
import { carrySteps, type Ground, type Series } from './carry';
import { planOf } from './description';
import { type Destination, findDestination } from './destination';
import { type Step, stepsIn, stepsOf, stepsToCarry } from './steps';

export interface Request {
  /** By default, all the cards that are unapplied. */
  ids?: string[];
  base?: string;
}

/** All that is to be pushed. So far it exists only among git's objects. */
export interface Shipment {
  board: Board;
  destination: Destination;
  /** As it will be once the series is pushed. */
  pull: Pull;
  ground: Ground;
  series: Series;
  /** The pull request's cards, and those of them that nobody named. */
  cards: Card[];
  prerequisites: Card[];
}

export async function prepareShipment(
  project: Project,
  { ids = [], base: wanted }: Request,
  signal: AbortSignal,
): Promise<Shipment> {
  const { root, store } = project;
  const board = await store.read();
  const named = cardsOf(board, ids);
  const idle = named.find((card) => stepsOf(card).length === 0);
  if (idle) refuse({ kind: 'no-work-to-ship', id: idle.id });
  const asked = named.length > 0 ? named : ((await unappliedWork(project, board))?.cards ?? []);

  const destination = await findDestination(root, board, wanted, signal);
  const { remotes, bases, pushed, pulls } = destination;
  const open = pulls.filter(
    ({ state, remote, base }) =>
      state === 'open' && remote === remotes.push && (!wanted || base === destination.base),
  );
  const choice = choosePull(board, open, asked);
  // With no card named, asking again means the same pull request, even once its cards are applied or undone.
  const earlier =
    choice.pull ??
    (named.length === 0 && (open.length === 1 || asked.length === 0) ? open.at(-1) : undefined);
  if (!earlier && asked.length === 0) refuse({ kind: 'nothing-to-ship' });

  const base = earlier?.base ?? destination.base;
  const baseTip = bases.tips.get(base) ?? refuse({ kind: 'unknown-base', remote: remotes.base, base });
  const tip = earlier && pushed.tips.get(earlier.branch);
  const byId = cardsById(board);
  const own = new Set([...(earlier?.cards ?? []).flatMap((id) => byId.get(id) ?? []), ...choice.cards]);
  const needed = [...own].flatMap((card) => (hasWork(card) ? ancestorsOf(card, byId).filter(hasWork) : []));
  const steps = [...new Set([...own, ...needed])].flatMap(stepsOf);

  const merged = pulls.filter((each) => each.state === 'merged' && each.base === base);
  const inBase = await stepsIn(root, baseTip, steps, merged, pulls);
  const rest = steps.filter((step) => !inBase.has(step));
  const onBranch = tip ? await stepsIn(root, tip, rest, [earlier], pulls) : new Set<Step>();
  const ground = {
    base: { name: `${remotes.base}/${base}`, tip: baseTip },
    branch: tip ? { name: `${remotes.push}/${earlier.branch}`, tip } : undefined,
    holds: [...steps.map(({ card }) => card.id), ...merged.flatMap(({ cards }) => cards)],
  };
  const series = await carrySteps(root, ground, stepsToCarry(steps, new Set([...inBase, ...onBranch])));

  const shipped = [...onBranch, ...series.commits.map(({ step }) => step)];
  const cardIds = [...new Set([...(earlier?.cards ?? []), ...shipped.map(({ card }) => card.id)])];
  const cards = cardIds.flatMap((id) => byId.get(id) ?? []);
  const [first = refuseEmpty(choice.cards, ground.base.name)] = cards;
  const runs = (undoing: boolean, before: string[] = []): string[] => [
    ...new Set([...before, ...shipped.flatMap(({ run, undoes }) => (undoes === undoing ? run.id : []))]),
  ];
  const taken = new Set([...pushed.tips.keys(), ...pulls.map(({ branch }) => branch)]);
  const topic = (cards.length > 1 && planOf(board, cards)?.title) || first.title;
  const pull: Pull = {
    ...earlier,
    remote: remotes.push,
    branch: earlier?.branch ?? branchFor(first, topic, taken),
    base,
    state: 'open',
    head: series.commits.length > 0 ? series.head : earlier?.head,
    cards: cardIds,
    runs: runs(false, earlier?.runs),
    undone: runs(true, earlier?.undone),
  };
  return {
    board,
    destination,
    pull,
    ground,
    series,
    cards,
    prerequisites: cards.filter((card) => !own.has(card)),
  };
}

const hasWork = (card: Card): boolean => landedRuns(card).length > 0;

function refuseEmpty(cards: Card[], base: string): never {
  const [first] = cards;
  if (!first) refuse({ kind: 'nothing-to-ship' });
  const ids = idsOf(cards.filter(hasWork));
  return refuse(
    ids.length > 0 ? { kind: 'already-shipped', ids, base } : { kind: 'no-work-to-ship', id: first.id },
  );
}
