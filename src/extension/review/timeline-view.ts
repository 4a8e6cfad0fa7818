import { t } from '@vscode/l10n';
import { wordDuration } from '../../app/wording/proof';
import { wordCost, wordOutcome, wordStep } from '../../app/wording/run';
import type { Timeline, TimelineRow, Wait } from '../../core/attention/timeline';
import type { Run } from '../../core/run/run';
import type { Bar, TimelineView } from '../../protocol/review';

export function timelineView({ from, to, rows, mostAtOnce }: Timeline): TimelineView {
  const runs = rows.flatMap((row) => row.runs);
  const worked = runs.reduce((sum, span) => sum + span.to - span.from, 0);
  const facts = [
    t('{0} of work in {1}', wordDuration(worked), wordDuration(to - from)),
    mostAtOnce > 1 ? t('up to {0} side by side', mostAtOnce) : t('one at a time'),
    costOf(runs.map(({ run }) => run)),
  ];
  return { from, to, facts: facts.filter(Boolean).join(' · '), rows: rows.map(rowView) };
}

/** Empty when no agent reported a cost. */
export function costOf(runs: Run[]): string {
  const costs = runs.flatMap(({ usage }) => usage.costUsd ?? []);
  return costs.length > 0 ? wordCost(costs.reduce((sum, cost) => sum + cost)) : '';
}

function rowView({ card, runs, waits }: TimelineRow): TimelineView['rows'][number] {
  const lastEnd = runs.at(-1)?.to ?? 0;
  const bars = [
    ...runs.map(runBar),
    ...waits.map((wait): Bar => {
      const text = wait.from >= lastEnd ? wordStillWaiting(wait) : wordWait(wait);
      return { kind: wait.reason, from: wait.from, to: wait.to, text };
    }),
  ].sort((a, b) => a.from - b.from);
  return { id: card.id, title: card.title, cost: costOf(runs.map(({ run }) => run)), bars };
}

function runBar({ run, from, to }: TimelineRow['runs'][number]): Bar {
  if (!run.outcome) return { kind: 'running', from, to, text: wordStep(run) };
  const finished = ['landed', 'reported', 'by_hand'].includes(run.outcome) && !run.reverted;
  const outcome = run.reverted ? t('Undone') : wordOutcome(run.outcome);
  return { kind: finished ? 'done' : 'stopped', from, to, text: `${outcome} (${wordDuration(to - from)})` };
}

function wordWait(wait: Wait): string {
  const time = wordDuration(wait.to - wait.from);
  if (wait.reason === 'prerequisite') return t('Waited {0} for {1}', time, wait.id);
  return wait.reason === 'slot' ? t('Waited {0} for a slot', time) : t('Waited {0} for you', time);
}

const wordStillWaiting = (wait: Wait): string =>
  wait.reason === 'prerequisite' ? t('Still waits for {0}', wait.id) : t('Still waits for you');
