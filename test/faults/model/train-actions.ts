import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { createCards } from '../../../src/app/cards/cards';
import { sendCards } from '../../../src/app/runs/send';
import { stopCards } from '../../../src/app/runs/stop';
import { edit } from './agent-actions';
import { chooseFault } from './faults';
import { notIn } from './model';
import { apply, commit, undo } from './person-actions';
import { CHOICES, follow, openGates, PATIENCE_MS } from './run-actions';

/** One card lands and so moves the base. The next keeps the turn while it is checked on that base, and the rest queue up. */
const AHEAD = 2;

/** Brings three or four cards into one train, and holds it at a gate while its commits are checked together. */
export async function formTrain(world, say) {
  const cards = await sendAll(world, say);
  const waits = ({ id }) => existsSync(world.staged(`${id}.waiting`));
  const hold = (gate) => cards.forEach(({ id }) => writeFileSync(world.staged(`${id}.hold-${gate}`), ''));
  const pass = ({ id }, gate) =>
    ['waiting', `hold-${gate}`].forEach((name) => rmSync(world.staged(`${id}.${name}`)));

  await until('Every agent has written', () => cards.every(waits));
  hold('check');
  for (const card of cards) pass(card, 'agent');
  await until('Every card is being checked on the same base', () => cards.every(waits));
  hold('next-check');
  for (const card of cards) {
    pass(card, 'check');
    const run = () => world.card(card.id).runs[0];
    // The first card has its turn to itself.
    await until(`${card.id} lands or queues`, () => run().outcome || (card !== cards[0] && run().ticket));
  }

  for (;;) {
    const leader = await until('A train is being checked', () => cards.find(waits));
    const files = readFileSync(world.staged(`${leader.id}.sees`), 'utf8').split('\n');
    const aboard = cards.filter(({ id, file }) => files.includes(file) && world.card(id).status !== 'done');
    if (aboard.length >= 2) {
      world.train = { cards, leader, aboard };
      return say(
        `→ ${leader.id} checks a train of ${aboard.length}: ${aboard.map(({ id }) => id).join(', ')}`,
      );
    }
    openGates(world, leader.id);
  }
}

async function sendAll(world, say) {
  const { dice, model } = world;
  const count = AHEAD + 3 + dice.below(2);
  const titles = Array.from({ length: count }, (_, n) => ({ title: `Train ${n + 1}`, workflow: 'build' }));
  await world.inProcess((project) => createCards(project, titles));
  const cards = world
    .cards()
    .slice(-count)
    .map(({ id }) => ({ id, file: `${id}.bin`, script: `put ${model.plan(true, id)} ${id}.bin` }));
  // Two riders always fit on the base, so that there is a train.
  for (const card of cards.slice(AHEAD + 2).filter(() => dice.oneIn(2))) {
    card.script += `; ${edit(world, card.id)}`;
    card.mayGoBack = true;
  }
  if (dice.oneIn(2)) {
    const later = dice.pick(cards.slice(AHEAD + 1));
    const earlier = dice.pick(cards.slice(AHEAD, cards.indexOf(later)));
    earlier.script += '; flag up';
    later.script += '; flag down';
    Object.assign(later, { mayGoBack: true, failsWith: earlier });
  }
  say('Send');
  for (const card of cards) {
    const { id, script } = card;
    const mends = !dice.oneIn(3);
    writeFileSync(world.staged(`${id}.todo`), script);
    for (const name of ['hold-agent', ...(mends ? ['mends'] : [])])
      writeFileSync(world.staged(`${id}.${name}`), '');
    say(`${id} { ${script} }${card.mayGoBack && !mends ? ', never mending;' : ''}`);
    // The first rider will land the others' commits, so that is where a fault can do most harm.
    if (card === cards[AHEAD] && dice.oneIn(2)) card.fault = chooseFault(world, 'train');
    if (card.fault) writeFileSync(`${card.fault.env.FAULT_FILE}.not-yet`, '');
    const env = { ...card.fault?.env, CARD: id };
    const answer = await world.inProcess((project) => sendCards(project, CHOICES, [id]), env);
    card.holder = world.card(id).runs[0]?.holder;
    if (!card.holder) throw new Error(`${id} did not start: ${answer}.`);
  }
  return cards;
}

/** What could happen while a train is held, in the form that `possibleActions` has. */
export function disturbances({ train, card }) {
  const unharmed = train.aboard.filter(({ ended }) => !ended);
  const landed = train.cards.map(({ id }) => card(id)).filter(({ status }) => status === 'done');
  return [
    ...unharmed.flatMap((rider) =>
      [killRider, stopRider].map((action) => [rider === train.leader ? 2 : 1, [action, rider]]),
    ),
    ...landed.map((each) => [2, [undo, each]]),
    [1, [commit]],
    [1, [apply]],
  ];
}

function killRider(_, say, rider) {
  say(`Kill the runner of ${rider.id} in the train`);
  process.kill(rider.holder.pid, 'SIGKILL');
  Object.assign(rider, { ended: 'killed', fault: { struck: () => 'kill in a train' } });
}

async function stopRider(world, say, rider) {
  say(
    `Stop ${rider.id} in the train → ${await world.inProcess((project) => stopCards(project, [rider.id]))}`,
  );
  rider.ended = 'stopped';
}

/** Nobody helps the runs: those that are left must notice a dead runner by themselves. */
export async function releaseTrain(world, say) {
  const { cards } = world.train;
  say('Let the train go on');
  for (const { fault } of cards.filter(({ fault, ended }) => fault && !ended)) {
    say(`with ${fault.name}`);
    rmSync(`${fault.env.FAULT_FILE}.not-yet`);
  }
  for (const { id } of cards) openGates(world, id);
  const harmed = ({ ended, fault }) => ended || fault?.struck();
  await until('The train ends', () =>
    cards.every((card) => harmed(card) || world.card(card.id).runs[0].outcome),
  );
  for (const card of cards) {
    say(`| ${card.id}`);
    await follow(world, say, card.id, card);
  }

  const tip = world.contentOf('junro/landed');
  const hasLanded = ({ id }) => world.card(id).runs[0].outcome === 'landed';
  for (const card of cards) {
    const { id, ended, mayGoBack, failsWith } = card;
    const work = world.model.workOf(id);
    const wentBack = world.card(id).runs[0].attempt > 1;
    const broken = [
      !hasLanded(card) &&
        notIn([tip], work).length < work.length &&
        'is not done, and yet its work has landed',
      hasLanded(card) && ended === 'stopped' && 'was stopped, and landed all the same',
      !harmed(card) && !mayGoBack && (wentBack || !hasLanded(card)) && "paid for another card's fault",
      !harmed(card) &&
        failsWith &&
        !failsWith.mayGoBack &&
        hasLanded(failsWith) &&
        !wentBack &&
        'was not sent back',
    ].find(Boolean);
    if (broken) throw new Error(`${id} ${broken}.`);
  }
}

async function until(what, find) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(20)) {
    const found = find();
    if (found) return found;
  }
  throw new Error(`This never came about: ${what}.`);
}
