import { join } from 'node:path';
import { parse } from 'jsonc-parser';
import { leftBehindBy } from '../agents/registry';
import { readText } from '../app/read-text';
import { tamperedFiles } from '../core/run/check-tampering';
import type { RunEnd } from '../core/run/lifecycle';
import type { Cause } from '../core/run/run';
import { verdictOn } from '../core/run/verdict';
import { openGitWorkplace } from './git-workplace';
import { enter, type Job, updateRun } from './job';
import { openPlainWorkplace } from './plain-workplace';
import { askAgent, budgetLeft, saveBrief, submittedSession } from './session';
import type { Work, Workplace } from './workplace';

/** How a runner's part ends: with the run, or by handing it back, perhaps with something to mend. */
export type Parting = RunEnd | { handBack: Cause | undefined };

const FILES_KEPT = 30;
/** A card whose goal is to mend a failing check deserves a few tries, but not the whole cap. */
const ATTEMPTS_WHEN_ALREADY_FAILING = 3;

export async function runEditing(job: Job): Promise<Parting> {
  const { mode, handBack } = job.run;
  // An earlier run may have been another agent's, and have been stopped with its files still there.
  const leftBehind = leftBehindBy(job.card.runs.map(({ agent }) => agent));
  const place = await (job.project.git ? openGitWorkplace : openPlainWorkplace)(job, leftBehind);
  if (mode === 'supervised') return attemptUntilLanded(job, place);
  const work = await place.look();
  const changed = work.changes.length > 0;
  if (mode === 'opening') {
    await saveBrief(job, { observation: place.observation, resumed: changed });
    return { handBack: undefined };
  }
  const verdict = mode === 'submitted' && verdictOn(await submittedSession(job), { edits: true, changed });
  const result = verdict || place.observation || (await checkAndLand(job, place, work));
  if (isEnd(result)) return result;
  if (result.kind === 'already-failing') return { outcome: 'review', cause: result };
  return handBack ? { handBack: result } : { outcome: 'failed', cause: result };
}

const isEnd = (result: RunEnd | Cause): result is RunEnd => 'outcome' in result;

async function attemptUntilLanded(job: Job, place: Workplace): Promise<RunEnd> {
  const seen = new Set<string>();
  let observation = place.observation;
  let resumed = job.card.runs.length > 1 && (await place.look()).changes.length > 0;
  for (let attempt = 1; ; attempt++) {
    const session = await askAgent(job, place.folder, { observation, resumed }, attempt);
    job.signal.throwIfAborted();
    const work = await place.look();
    const verdict = verdictOn(session, { edits: true, changed: work.changes.length > 0 });
    const result = verdict ?? (await checkAndLand(job, place, work));
    const spent = ((await budgetLeft(job)) ?? Infinity) <= 0;
    if (spent && (!isEnd(result) || result.cause?.kind === 'agent'))
      return { outcome: 'interrupted', cause: { kind: 'budget' } };
    if (isEnd(result)) return result;

    job.log({ type: 'observation', cause: result });
    // Times, counts and addresses differ between two runs of the same failure.
    const state = `${work.fingerprint} ${JSON.stringify(result).replace(/[\d.]+/g, '0')}`;
    const blameless = result.kind === 'already-failing';
    const cap = blameless ? Math.min(job.run.attempts, ATTEMPTS_WHEN_ALREADY_FAILING) : job.run.attempts;
    if (attempt >= cap || seen.has(state))
      return { outcome: blameless ? 'review' : 'cap_reached', cause: result };
    seen.add(state);
    observation = result;
    resumed = true;
  }
}

/** Returns the end of the run, or what the next attempt must mend. Work that the person accepted skips review. */
async function checkAndLand(job: Job, place: Workplace, work: Work): Promise<RunEnd | Cause> {
  const accepted = job.run.mode === 'accepted';
  const commands = Object.values(job.config.checks);
  const check = async (passedAlone: boolean): Promise<Cause | undefined> => {
    const failures = await place.check();
    if (failures.length === 0 || (passedAlone && !accepted)) return failures[0];
    const old = await place.failedBefore(failures.map(({ command }) => command));
    const fresh = failures.find(({ command }) => !old.includes(command));
    return fresh ?? (accepted ? undefined : { ...failures[0], kind: 'already-failing' });
  };

  await enter(job, 'checks', { files: work.changes.slice(0, FILES_KEPT).map(({ path }) => path) });
  const obstacle = (await place.save(work)) ?? (await check(false));
  if (obstacle) return obstacle;
  if (!accepted) {
    if (commands.length === 0 && !job.config.acceptUnchecked)
      return { outcome: 'review', cause: { kind: 'no-checks' } };
    if (work.nested?.length)
      return { outcome: 'review', cause: { kind: 'submodule', files: work.nested.map(({ path }) => path) } };
    const files = await changedChecks(place, work, commands);
    if (files.length > 0) return { outcome: 'review', cause: { kind: 'checks-changed', files } };
  }
  const prevented = await place.land(() => check(true));
  // Giving up the landing turn lets the next card land while this one's agent works again.
  if (prevented) await updateRun(job, { step: 'checks', commit: undefined });
  return prevented ?? { outcome: 'landed' };
}

async function changedChecks(place: Workplace, { changes }: Work, commands: string[]): Promise<string[]> {
  const texts = await Promise.all([place.manifestBefore(), readText(join(place.folder, 'package.json'))]);
  const [before, after] = texts.map((text): unknown => parse(text ?? ''));
  return tamperedFiles(changes, commands, { before, after }).slice(0, FILES_KEPT);
}
