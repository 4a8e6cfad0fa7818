import { t } from '@vscode/l10n';
import { whoPays } from '../../app/agents/in-use';
import { whileSending } from '../../app/attention/notify';
import { proposeConfigOnce } from '../../app/config/propose-config';
import type { Project } from '../../app/project';
import { rememberProject } from '../../app/projects/known-projects';
import { requireAgents, sendCards, startAutopilot } from '../../app/runs/send';
import { stopAll, stopCards } from '../../app/runs/stop';
import { wordHeldBack, wordUnseenFiles } from '../../app/wording/board';
import { type Board, cardsOf } from '../../core/board/board';
import { idsOf } from '../../core/board/edits';
import { DEFAULTS, EVERY_SLOT, type RunChoices } from '../../core/run/autopilot';
import type { LiveRun } from '../../core/run/lifecycle';
import { idList } from '../flags';
import { type Reply, tell } from '../output';
import { digestAfter } from './digest';
import { follow, type Following } from './follow';

export interface ChoiceOptions {
  agent?: string;
  parallel?: number;
  model?: string;
  apply?: boolean;
  on?: string;
  waitForLimits?: boolean;
  fallback?: string[];
}

export interface RunOptions extends ChoiceOptions {
  auto?: boolean;
  detach?: boolean;
  maxRuns?: number;
  maxReview?: number;
  maxUsd?: number;
}

export const choicesFrom = ({
  agent,
  parallel,
  model,
  apply,
  on,
  waitForLimits,
  fallback,
}: ChoiceOptions): RunChoices => ({
  agent: agent ?? DEFAULTS.agent,
  parallel: parallel ?? (on ? EVERY_SLOT : DEFAULTS.parallel),
  model,
  engine: on,
  autoApply: apply,
  waitForLimits,
  fallback,
});

export async function run(project: Project, typed: string[], options: RunOptions): Promise<Reply> {
  const before = await project.store.read();
  const choices = choicesFrom(options);
  const ids = idsOf(cardsOf(before, typed.flatMap(idList)));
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
  (await whoPays(project, choices)).forEach(tell);
  let runs: LiveRun[] = [];
  if (ids.length > 0 || !options.auto) {
    // Autopilot would refuse them only after these cards had started.
    if (choices.fallback) await requireAgents(project, choices.fallback, choices.engine);
    const sent = await sendCards(project, choices, ids.length > 0 ? ids : undefined);
    runs = sent.started;
    if (ids.length === 0 || options.detach) sent.heldBack.map(wordHeldBack).forEach(tell);
    mentionUnseen(sent.unseenFiles);
  }
  if (options.auto) {
    const { maxRuns = DEFAULTS.maxRuns, maxReview = DEFAULTS.maxReview, maxUsd } = options;
    mentionUnseen(await startAutopilot(project, choices, { maxRuns, maxReview, maxUsd }, true));
  }
  if (options.detach) return digestAfter(project, before, false);
  return followToDigest(project, before, { runs, queue: { ids, choices }, auto: options.auto });
}

export function mentionUnseen(unseenFiles: string[]): void {
  if (unseenFiles.length > 0) tell(wordUnseenFiles(unseenFiles));
}

/** Waits for a command's runs. `before` is the board as the command found it. */
export async function followToDigest(project: Project, before: Board, following: Following): Promise<Reply> {
  await whileSending(project, () => follow(project, before, following));
  return digestAfter(project, before, true);
}

export async function stop(project: Project, typed: string[]): Promise<Reply> {
  const ids = idsOf(cardsOf(await project.store.read(), typed.flatMap(idList)));
  const stopped = ids.length > 0 ? await stopCards(project, ids).then(() => ids) : await stopAll(project);
  return { json: { stopped }, text: () => [t('Stopped: {0}. The work is kept.', stopped.length)] };
}
