import { t } from '@vscode/l10n';
import { standingsOn, viewOf } from '../app/card-view';
import { unappliedWork } from '../app/landed';
import type { Project } from '../app/project';
import { proposeConfigOnce } from '../app/propose-config';
import { sendCards, type Sent, startAutopilot } from '../app/send';
import { stopAll, stopAutopilot, stopCards } from '../app/stop';
import { sweep } from '../app/sweep';
import { waitUntil } from '../app/wait';
import { wordHeldBack, wordUnseenFiles } from '../app/wording/board';
import { wordDigest, wordEnding, wordOutcome, wordStep } from '../app/wording/run';
import { digestSince } from '../core/attention/digest';
import { type Board, cardsOf } from '../core/board/board';
import { idsOf } from '../core/board/edits';
import { grouped } from '../core/board/groups';
import { DEFAULTS, type RunChoices } from '../core/run/autopilot';
import { liveRuns } from '../core/run/lifecycle';
import { hasRunner } from '../core/run/run';
import { cardLine, type Reply, tell } from './output';
import { idList } from './verb';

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
  if (ids.length > 0 || !options.auto)
    mention(await sendCards(project, choices, ids.length > 0 ? ids : undefined));
  if (options.auto) {
    const { maxRuns = DEFAULTS.maxRuns, maxReview = DEFAULTS.maxReview, maxUsd } = options;
    const unseenFiles = await startAutopilot(project, choices, { maxRuns, maxReview, maxUsd }, true);
    mention({ started: [], heldBack: [], unseenFiles });
  }
  if (options.detach) return digestReply(project, since);

  // Named cards for which there was no slot start as slots come free.
  const unstarted = (board: Board): string[] =>
    grouped(board).ready.flatMap(({ card }) =>
      ids.includes(card.id) && (card.runs.at(-1)?.startedAt ?? 0) < since && !board.halt ? card.id : [],
    );
  return follow(project, since, async (board) => {
    const waiting = unstarted(board);
    if (waiting.length > 0) await sendCards(project, choices, waiting);
    return (
      waiting.length > 0 ||
      (!!options.auto && (!!board.autopilot?.on || liveRuns(board).some((live) => live.run.auto)))
    );
  });
}

export function mention({ heldBack, unseenFiles }: Sent): void {
  heldBack.map(wordHeldBack).forEach(tell);
  if (unseenFiles.length > 0) tell(wordUnseenFiles(unseenFiles));
}

/** Tells of the runs started since then until they have ended and `isBusy` has no more to come. Ctrl+C stops them. */
export async function follow(
  project: Project,
  since: number,
  isBusy?: (board: Board) => Promise<boolean>,
): Promise<Reply> {
  const interrupt = new AbortController();
  process.once('SIGINT', () => interrupt.abort());
  const mine = (board: Board): string[] =>
    liveRuns(board).flatMap(({ card, run }) => (hasRunner(run) && run.startedAt >= since ? card.id : []));
  const told = new Map<string, string>();
  const isOver = async (board: Board): Promise<boolean> => {
    for (const card of board.cards) {
      for (const each of card.runs.filter(({ startedAt }) => startedAt >= since)) {
        const state = each.outcome ? `${wordOutcome(each.outcome)}  ${wordEnding(each)}` : wordStep(each);
        if (told.get(each.id) !== state)
          tell(`${card.id.padEnd(5)} ${told.has(each.id) ? '' : `${card.title}: `}${state}`);
        told.set(each.id, state);
      }
    }
    return !(await isBusy?.(board)) && mine(board).length === 0;
  };
  if (!(await waitUntil(project, isOver, interrupt.signal))) {
    await stopAutopilot(project);
    await stopCards(project, mine(await project.store.read()));
  }
  await sweep(project);
  return digestReply(project, since);
}

export async function digestReply(project: Project, since: number): Promise<Reply> {
  const board = await project.store.read();
  const digest = digestSince(board, since);
  const groups = grouped(board);
  const unapplied = (await unappliedWork(project, board))?.cards ?? [];
  const touched = board.cards.filter((card) => card.runs.some(({ startedAt }) => startedAt >= since));
  const { landed, reported, attention, runs, costUsd, halt } = digest;
  // Trouble is a refusal, with its cause on stderr. A spent budget is the plan working.
  const failed = halt?.reason === 'trouble';
  if (failed) tell(wordDigest(digest));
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
      ...[...groups.running, ...groups.attention].map((standing) => `  ${cardLine(standing)}`),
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
  const ids = typed.flatMap(idList);
  const stopped = ids.length > 0 ? await stopCards(project, ids).then(() => ids) : await stopAll(project);
  return { json: { stopped }, text: () => [t('Stopped: {0}. The work is kept.', stopped.length)] };
}
