import { t } from '@vscode/l10n';
import { standingsOn, viewOf } from '../../app/cards/card-view';
import { currentBoard } from '../../app/change';
import { proposeConfigOnce } from '../../app/config/propose-config';
import { unappliedWork } from '../../app/landing/landed';
import type { Project } from '../../app/project';
import { rememberProject } from '../../app/projects/known-projects';
import { sendCards, startAutopilot } from '../../app/runs/send';
import { stopAll, stopCards } from '../../app/runs/stop';
import { wordHeldBack, wordUnseenFiles } from '../../app/wording/board';
import { wordDigest } from '../../app/wording/run';
import { digestSince } from '../../core/attention/digest';
import { cardsOf } from '../../core/board/board';
import { idsOf } from '../../core/board/edits';
import { grouped } from '../../core/board/groups';
import { DEFAULTS, type RunChoices } from '../../core/run/autopilot';
import type { LiveRun } from '../../core/run/lifecycle';
import { idList } from '../flags';
import { cardLine, type Reply, tell } from '../output';
import { follow, type Following } from './follow';

export interface ChoiceOptions {
  agent?: string;
  parallel?: number;
  model?: string;
  apply?: boolean;
}

export interface RunOptions extends ChoiceOptions {
  auto?: boolean;
  detach?: boolean;
  maxRuns?: number;
  maxReview?: number;
  maxUsd?: number;
}

export const choicesFrom = ({ agent, parallel, model, apply }: ChoiceOptions): RunChoices => ({
  agent: agent ?? DEFAULTS.agent,
  parallel: parallel ?? DEFAULTS.parallel,
  model,
  autoApply: apply,
});

export async function run(project: Project, typed: string[], options: RunOptions): Promise<Reply> {
  const since = Date.now();
  const choices = choicesFrom(options);
  const ids = idsOf(cardsOf(await project.store.read(), typed.flatMap(idList)));
  await rememberProject(project);
  const proposal = await proposeConfigOnce(project);
  if (proposal) {
    const checks = Object.values(proposal.checks).join(', ');
    tell(
      t(
        'This project has no checks, so work will wait for your review. "junro checks --write" sets up: {0}',
        checks,
      ),
    );
  }
  let runs: LiveRun[] = [];
  if (ids.length > 0 || !options.auto) {
    const sent = await sendCards(project, choices, ids.length > 0 ? ids : undefined);
    runs = sent.started;
    if (ids.length === 0 || options.detach) sent.heldBack.map(wordHeldBack).forEach(tell);
    mentionUnseen(sent.unseenFiles);
  }
  if (options.auto) {
    const { maxRuns = DEFAULTS.maxRuns, maxReview = DEFAULTS.maxReview, maxUsd } = options;
    mentionUnseen(await startAutopilot(project, choices, { maxRuns, maxReview, maxUsd }, true));
  }
  if (options.detach) return digestReply(project, since);
  return followToDigest(project, since, { runs, queue: { ids, choices }, auto: options.auto });
}

export function mentionUnseen(unseenFiles: string[]): void {
  if (unseenFiles.length > 0) tell(wordUnseenFiles(unseenFiles));
}

/** Waits for a command's runs. Trouble is a refusal, with its cause on stderr; a spent budget is the plan working. */
export async function followToDigest(project: Project, since: number, following: Following): Promise<Reply> {
  await follow(project, since, following);
  const digest = digestSince(await project.store.read(), since);
  const failed = digest.halt?.reason === 'trouble';
  if (failed) tell(wordDigest(digest));
  return digestReply(project, since, failed);
}

async function digestReply(project: Project, since: number, failed = false): Promise<Reply> {
  const board = await currentBoard(project);
  const digest = digestSince(board, since);
  const groups = grouped(board);
  const unapplied = (await unappliedWork(project, board))?.cards ?? [];
  const touched = board.cards.filter((card) => card.runs.some(({ startedAt }) => startedAt >= since));
  const { landed, reported, attention, runs, costUsd, halt } = digest;
  return {
    failed,
    json: {
      cards: standingsOn(board, touched).map(viewOf),
      landed: idsOf(landed),
      reported: idsOf(reported),
      attention: idsOf(attention),
      unapplied: idsOf(unapplied),
      runs,
      costUsd,
      halt,
    },
    text: () => [
      !failed && (touched.length > 0 ? wordDigest(digest) : t('No card was started.')),
      ...[...landed, ...reported].map((card) => `  ✓ ${card.id.padEnd(5)} ${card.title}`),
      ...[...groups.running, ...groups.attention].map((standing) => `  • ${cardLine(standing)}`),
      groups.ready.length > 0 && t('Ready to start: {0}.', groups.ready.length),
      unapplied.length > 0 &&
        t('Landed but not in your branch yet: {0}. "junro apply" brings the work in.', unapplied.length),
    ],
  };
}

export async function digest(project: Project): Promise<Reply> {
  return digestReply(project, (await project.store.read()).autopilot?.since ?? 0);
}

export async function stop(project: Project, typed: string[]): Promise<Reply> {
  const ids = idsOf(cardsOf(await project.store.read(), typed.flatMap(idList)));
  const stopped = ids.length > 0 ? await stopCards(project, ids).then(() => ids) : await stopAll(project);
  return { json: { stopped }, text: () => [t('Stopped: {0}. The work is kept.', stopped.length)] };
}
