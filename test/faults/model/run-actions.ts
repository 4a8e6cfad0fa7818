import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { actOnCards, createCards } from '../../../src/app/cards/cards';
import { acceptWork, retryCard } from '../../../src/app/landing/review';
import { recover } from '../../../src/app/runs/recover';
import { sendCards } from '../../../src/app/runs/send';
import { liveness } from '../../../src/process/identity';
import { agentScript } from './agent-actions';
import { chooseFault, cliUnder, wordStrike } from './faults';
import { notIn } from './model';
import { contentsUnder } from './world';

// Each of these takes a run to its end or to a gate, so only one thing moves at a time and a seed can be replayed.

export const CHOICES = { agent: 'test', parallel: 8 };
export const PATIENCE_MS = 180_000;

export async function send(world, say) {
  const title = `Card ${world.cards().length + 1}`;
  await world.inProcess((project) => createCards(project, [{ title, workflow: 'build' }]));
  const { id } = world.cards().find((card) => card.title === title);
  say(`Send ${id}`);
  instruct(world, say, id, !world.dice.oneIn(3));
  const useCase = (project) => sendCards(project, CHOICES, [id]);
  await start(world, say, id, useCase, ['run', id, '--agent', 'test', '--detach']);
}

export async function retry(world, say, { id, paused }) {
  say(`Retry ${id}`);
  if (paused) await world.inProcess((project) => actOnCards(project, 'resume', [id]));
  instruct(world, say, id, true);
  await start(world, say, id, (project) => retryCard(project, id, CHOICES));
}

export async function accept(world, say, { id, runs }) {
  const { model, repo } = world;
  say(`Accept ${id}`);
  // A person who has been told that work was left aside, or that there is none, accepts the files as they are.
  if (
    runs.some(({ cause }) => ['left-aside', 'no-diff'].includes(cause?.kind)) &&
    repo.has(repo.worktree(id))
  )
    model.mark('rejected', notIn(contentsUnder(repo.worktree(id)), model.workOf(id)));
  await start(world, say, id, (project) => acceptWork(project, id, CHOICES));
}

export async function release(world, say, id) {
  say(`Let ${id} go on`);
  openGates(world, id);
  await follow(world, say, id, world.held.get(id));
}

export async function killRunner(world, say, id) {
  const run = world.held.get(id);
  say(`Kill the runner of ${id}`);
  process.kill(run.holder.pid, 'SIGKILL');
  rmSync(world.staged(`${id}.waiting`));
  await follow(world, say, id, { ...run, fault: { struck: () => 'kill at a gate' } });
}

function instruct(world, say, id, mends) {
  const script = agentScript(world, id);
  writeFileSync(world.staged(`${id}.todo`), script);
  if (mends) writeFileSync(world.staged(`${id}.mends`), '');
  say(`{ ${script} }${mends ? '' : ', never mending'}`);
}

async function start(world, say, id, useCase, cliArgs = undefined) {
  const { dice } = world;
  const gate = dice.pick(['agent', 'check', undefined, undefined]);
  if (gate) writeFileSync(world.staged(`${id}.hold-${gate}`), '');
  const chosen = dice.oneIn(3) ? chooseFault(world, 'run') : undefined;
  // A limit reaches a runner only from the command that starts it.
  const fault = chosen?.limit && !cliArgs ? undefined : chosen;
  if (fault) say(`with ${fault.name}`);
  const env = { ...fault?.env, CARD: id };
  const answer = await (fault?.limit
    ? cliUnder(world, { ...fault, env }, cliArgs)
    : world.inProcess(useCase, env));
  if (answer !== 'done') say(answer);
  await follow(world, say, id, { holder: world.card(id).runs.at(-1)?.holder, fault });
}

export async function follow(world, say, id, run) {
  const lastRun = () => world.card(id).runs.at(-1);
  for (const deadline = Date.now() + PATIENCE_MS; run.holder; await sleep(20)) {
    if ((await liveness(run.holder)) === 'dead') break;
    if (Date.now() > deadline) throw new Error(`The run of ${id} hangs in ${lastRun().stage}.`);
    if (!existsSync(world.staged(`${id}.waiting`))) continue;
    const { stage } = lastRun();
    // In other stages a check holds a lock, for which the next step would rightly wait.
    if (stage === 'author' || stage === 'check') {
      world.held.set(id, run);
      return say(`→ waits in ${stage}`);
    }
    openGates(world, id);
  }
  world.held.delete(id);
  const stage = lastRun()?.stage;
  await world.inProcess(recover);
  openGates(world, id);
  const { outcome = 'no run', cause } = lastRun() ?? {};
  const why = cause ? ` (${cause.kind}${stage ? ` in ${stage}` : ''})` : '';
  say(`→ ${world.card(id).status}: ${outcome}${why}${wordStrike(run.fault)}`);
  if (run.holder && ['internal', 'refused', 'runner-died'].includes(cause?.kind) && !run.fault?.struck())
    throw new Error(`A run that met no fault broke down: ${cause.detail ?? cause.kind}`);
}

export function openGates({ staged }, id) {
  for (const name of ['hold-agent', 'hold-check', 'hold-next-check', 'waiting'])
    rmSync(staged(`${id}.${name}`), { force: true });
}
