import { t } from '@vscode/l10n';
import type { Situation } from '../../app/actions/action';
import { wordGroup, wordWorkState } from '../../app/wording/board';
import { wordNeed, wordTotals } from '../../app/wording/notices';
import { wordDuration } from '../../app/wording/proof';
import { wordCause } from '../../app/wording/cause';
import { wordOutcome, wordProposal } from '../../app/wording/run';
import { inert } from '../../app/wording/terminal';
import { digestFrom, questionsFirst } from '../../core/attention/digest';
import { needingYou } from '../../core/attention/notices';
import { timelineOf } from '../../core/attention/timeline';
import { type Board, cardsById, type Plan, type Totals } from '../../core/board/board';
import type { Card } from '../../core/board/card';
import { isFinished, standingOf } from '../../core/board/groups';
import { openQuestion } from '../../core/board/replies';
import { landedRuns, type Run } from '../../core/run/run';
import type { ReviewCard, ReviewPlan, ReviewView } from '../../protocol/review';
import type { LiveProject } from '../live-project';
import { actionsOf, moreActionsOf } from '../panel/actions';
import { pullView, resultOf } from '../panel/card-detail';
import { costOf, timelineView } from './timeline-view';

const ORDER: ReviewCard['kind'][] = ['worth-a-look', 'reported', 'landed', 'undone'];
/** A finished card's other actions are in its detail. */
const DECISIONS = ['reviewChanges', 'requestChanges', 'revertCard'];
const REFUSALS = ['discard', 'dismissProposal'];

/** The digest since the totals were `from`, and whatever else the next Apply would bring in. */
export function reviewView(live: LiveProject, from: Totals, now: number): ReviewView {
  const { board, unapplied } = live;
  const byId = cardsById(board);
  const digest = digestFrom(board, from);
  const isNew = ({ number = 0, outcome }: Run): boolean => !outcome || number > from.runs;
  const toApply = new Set(unapplied?.cards.map(({ id }) => id));
  const situationOf = (card: Card): Situation => live.situationOf(standingOf(card, byId));
  const planOf = (card: Card): Plan | undefined => planBehind(card, board, byId);

  const finished = board.cards.flatMap((card) => {
    const state = live.workStateOf(card);
    const fresh = digest.results.flatMap((result) => (result.card === card ? result.run : []));
    const runs = toApply.has(card.id) ? [...new Set([...landedRuns(card), ...fresh])] : fresh;
    const takenBack = state === 'undone' || state === 'discarded';
    const shown = runs.length > 0 || (takenBack && (toApply.has(card.id) || card.runs.some(isNew)));
    return shown ? { card, plan: planOf(card), view: finishedView(live, situationOf(card), runs) } : [];
  });
  const plans = [...board.plans, undefined].flatMap((plan): ReviewPlan | [] => {
    const within = finished.filter((each) => each.plan === plan);
    if (within.length === 0) return [];
    const all = plan ? board.cards.filter((card) => planOf(card) === plan) : [];
    const runs = (plan ? all : within.map(({ card }) => card)).flatMap((card) => card.runs.filter(isNew));
    const progress = [plan && t('{0} of {1} done', all.filter(isFinished).length, all.length), costOf(runs)];
    return {
      id: plan?.id ?? '',
      title: plan?.title ?? (within.length < finished.length ? t('Other Cards') : t('Results')),
      progress: progress.filter(Boolean).join(' · '),
      shippable: live.project.git && within.some(({ card }) => shipsWithItsGroup(live, card, !!plan)),
      cards: within.map(({ view }) => view).sort((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind)),
    };
  });

  const attention = questionsFirst(needingYou(board));
  const landed = finished.flatMap(({ card }) => (landedRuns(card).length > 0 ? card : []));
  const timeline = timelineOf(board, isNew, now);
  const dependents = dependentsIn(board);
  return {
    totals: wordTotals({ ...digest, landed, attention }),
    apart: unapplied?.apart && inert(wordCause(unapplied.apart)),
    needs: attention.map((card) => ({
      ...needView(live, situationOf(card)),
      plan: planOf(card)?.title,
      holdsUp: countBehind(card, dependents),
    })),
    plans,
    timeline: timeline && timelineView(timeline),
  };
}

/** A plan ships whole. Cards of no plan have nothing in common, so only those that are still unapplied go together. */
export const shipsWithItsGroup = (live: LiveProject, card: Card, inPlan: boolean): boolean =>
  inPlan ? landedRuns(card).length > 0 : live.workStateOf(card) === 'landed';

/** A follow-up, or a question about a card, belongs to that card's plan. */
export function planBehind(card: Card, board: Board, byId: ReadonlyMap<string, Card>): Plan | undefined {
  const line = new Set([card]);
  for (const { origin } of line) {
    if (origin.kind === 'plan') return board.plans.find(({ id }) => id === origin.id);
    const parent = (origin.kind === 'followUp' || origin.kind === 'card') && byId.get(origin.id);
    if (parent) line.add(parent);
  }
  return undefined;
}

function dependentsIn({ cards }: Board): Map<string, string[]> {
  const dependents = new Map<string, string[]>();
  for (const card of cards.filter((each) => !isFinished(each)))
    for (const id of card.after) dependents.set(id, [...(dependents.get(id) ?? []), card.id]);
  return dependents;
}

function countBehind(card: Card, dependents: Map<string, string[]>): number {
  const reached = new Set([card.id]);
  for (const id of reached) dependents.get(id)?.forEach((next) => reached.add(next));
  return reached.size - 1;
}

function needView(live: LiveProject, situation: Situation): ReviewCard {
  const { card } = situation;
  const question = openQuestion(card);
  const run = card.status === 'attention' ? card.runs.at(-1) : undefined;
  const need = question ? undefined : inert(wordNeed(card));
  const tags = [run?.outcome && wordOutcome(run.outcome), !question && wordWorkState(live.workStateOf(card))];
  return {
    id: card.id,
    title: card.title,
    kind: question ? 'question' : 'attention',
    tags: [...new Set(tags.flatMap((tag) => tag || []))],
    need,
    asks: card.unapproved ? inert(wordAsked(card)) : undefined,
    question,
    proposed: card.proposal && wordProposal(card.proposal),
    results: (run && !question ? [resultView(run)] : []).map((result) =>
      result.summary === need ? { ...result, summary: '' } : result,
    ),
    // A question has its form instead.
    actions: question
      ? []
      : [
          ...actionsOf(situation),
          ...moreActionsOf(situation).filter(({ command }) => REFUSALS.includes(command)),
        ],
  };
}

const wordAsked = ({ body, doneWhen }: Card): string =>
  [body, ...doneWhen.map((text) => t('Done when: {0}', text))].join('\n').trim();

function finishedView(live: LiveProject, situation: Situation, runs: Run[]): ReviewCard {
  const { card, group } = situation;
  const results = runs.map(resultView);
  const offered = [...actionsOf(situation), ...moreActionsOf(situation)];
  const kind = kindOf(runs, results);
  const decisions = kind === 'reported' ? ['openReport'] : DECISIONS;
  return {
    id: card.id,
    title: card.title,
    kind,
    tags: [
      kind === 'reported' && wordOutcome('reported'),
      wordWorkState(live.workStateOf(card)),
      !isFinished(card) && wordGroup(group),
    ].flatMap((tag) => tag || []),
    pull: pullView(live.board, card),
    results,
    actions: decisions.flatMap((wanted) => offered.find(({ command }) => command === wanted) ?? []),
  };
}

function kindOf(runs: Run[], results: ReviewCard['results']): ReviewCard['kind'] {
  if (runs.length === 0) return 'undone';
  if (runs.every(({ outcome }) => outcome === 'reported')) return 'reported';
  const doubtful = results.some(
    ({ worthALook, proof }) => worthALook.length > 0 || proof.some(({ holds }) => !holds),
  );
  return doubtful ? 'worth-a-look' : 'landed';
}

function resultView(run: Run): ReviewCard['results'][number] {
  const { id, summary, files = [], agent, startedAt, endedAt = startedAt } = run;
  const facts = [
    files.length > 0 && t('Files: {0}', files.length),
    agent,
    wordDuration(Math.max(0, endedAt - startedAt)),
    costOf([run]),
  ];
  return { ...resultOf(run), runId: id, summary: inert(summary), facts: facts.filter(Boolean).join(' · ') };
}
