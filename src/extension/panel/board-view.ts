import { t } from '@vscode/l10n';
import { isWithPerson } from '../../core/run/run';
import type { Situation } from '../../app/actions/action';
import { heldByLimits } from '../../app/runs/auto-start';
import { wordUnapproved } from '../../app/wording/notices';
import { wordGroup, wordPause } from '../../app/wording/board';
import { wordHeldByLimit } from '../../app/wording/limit';
import {
  wordAgent,
  wordCost,
  wordEnding,
  wordHalt,
  wordRunState,
  wordStep,
  wordUsage,
} from '../../app/wording/run';
import { isUnread } from '../../core/attention/notices';
import { cardsById } from '../../core/board/board';
import { liveRun, workflowOf } from '../../core/board/card';
import { criticalPath } from '../../core/board/critical-path';
import { type Group, GROUPS, type Standing, standingOf } from '../../core/board/groups';
import { awaitsReview } from '../../core/board/work';
import type { Limit } from '../../core/run/autopilot';
import type { AutopilotView, BoardView, CardRow } from '../../protocol/board';
import type { LiveProject } from '../live-project';
import { budget } from '../settings';
import { oneLine } from '../text';
import { actionsOf } from './actions';

export function boardView(live: LiveProject): BoardView {
  const { board, unapplied, trouble } = live;
  const byId = cardsById(board);
  const ready = live.groups.ready.flatMap(({ card }) => (card.unapproved ? [] : card));
  const held = heldByLimits(board, live.workflows, ready, Date.now());
  return {
    cards: board.cards.map((card) => rowOf(live.situationOf(standingOf(card, byId)), held.get(card.id))),
    criticalPath: criticalPath(board.cards),
    groupNames: Object.fromEntries(GROUPS.map((group) => [group, wordGroup(group)])) as Record<Group, string>,
    autopilot: autopilotView(live),
    unapplied: unapplied && {
      branch: unapplied.branch,
      cards: unapplied.cards.length,
      files: unapplied.diff.changes.length,
    },
    trouble,
  };
}

function rowOf(standing: Situation, limit?: Limit): CardRow {
  const { card, group, waitingFor } = standing;
  const { id, title, after, inferred } = card;
  const [run, unread, actions] = [liveRun(card), isUnread(card), actionsOf(standing)];
  return {
    id,
    title,
    group,
    workflow: workflowOf(card),
    after,
    inferred,
    waitingFor,
    unread,
    withYou: isWithPerson(run),
    note: limit ? wordHeldByLimit(limit) : noteOn(standing),
    action: group === 'done' && !unread ? undefined : actions[0],
    run: run && {
      id: run.id,
      agent: wordAgent(run),
      step: wordStep(run),
      where: run.engine && !run.awaitsEngine ? t('on {0}', run.engine) : undefined,
      place: run.ticket?.place,
      startedAt: run.startedAt,
      usage: wordUsage(run.usage),
      actions,
    },
  };
}

function noteOn({ card, group }: Standing): string | undefined {
  const run = card.runs.at(-1);
  if (group === 'missing') return t('A prerequisite was deleted. Open the card to remove or replace it.');
  if (group === 'attention' && run?.outcome)
    return oneLine([wordRunState(run), wordEnding(run)].filter(Boolean).join(' · '), 300);
  if (group === 'done') return run?.unread ? oneLine(run.summary, 300) : undefined;
  if (group === 'paused' && wordPause(card)) return wordPause(card);
  if (group === 'ready' && card.obstacle) return card.obstacle;
  return card.unapproved ? wordUnapproved(card) : undefined;
}

/** While autopilot is off, the budget that it would start with. */
function autopilotView({ board, groups, project }: LiveProject): AutopilotView {
  const { autopilot, halt } = board;
  const used = autopilot?.on || halt ? autopilot : undefined;
  const { maxRuns, maxReview, maxUsd = 0 } = used?.budget ?? budget(project.root);
  const { runs = 0, costUsd = 0 } = used ?? {};
  const reviews = groups.attention.filter(({ card }) => awaitsReview(card)).length;
  const cost = maxUsd
    ? t('{0} of {1}', wordCost(costUsd), wordCost(maxUsd))
    : t('{0}, no limit', wordCost(costUsd));
  return {
    on: !!autopilot?.on,
    halt: halt && wordHalt(halt),
    budget: [
      { label: t('Runs'), used: runs, limit: maxRuns, text: t('{0} of {1}', runs, maxRuns) },
      { label: t('Cost'), used: costUsd, limit: maxUsd, text: cost },
      {
        label: t('Awaiting review'),
        used: reviews,
        limit: maxReview,
        text: t('{0} of {1}', reviews, maxReview),
      },
    ],
  };
}
