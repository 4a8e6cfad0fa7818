import { t } from '@vscode/l10n';
import { Disposable, StatusBarAlignment, type StatusBarItem, ThemeColor, window } from 'vscode';
import { isWithPerson } from '../core/run/run';
import { wordSpan, wordWait } from '../app/wording/limit';
import { wordCost, wordHalt } from '../app/wording/run';
import { liveRun } from '../core/board/card';
import type { Limit } from '../core/run/autopilot';
import { waitsOf } from '../core/run/limits';
import type { LiveProject } from './live-project';
import { countCards } from './card-counts';
import { labelText, markdown, markdownText } from './text';
import type { Workspace } from './workspace';

const TICK_MS = 1000;

/** Two items, the counts and the autopilot switch. Neither shows where there are no cards. */
export function registerStatusBar(workspace: Workspace): Disposable {
  const counts = window.createStatusBarItem('counts', StatusBarAlignment.Left, 2);
  counts.name = t('Junro Cards');
  counts.command = 'junro.cards.focus';
  const autopilot = window.createStatusBarItem('autopilot', StatusBarAlignment.Left, 1);
  autopilot.name = t('Junro Autopilot');
  autopilot.command = 'junro.toggleAutopilot';
  let tick: NodeJS.Timeout | undefined;
  // The countdown moves while the board does not.
  const countDown = (): void => {
    clearTimeout(tick);
    const waits = workspace.projects.flatMap(({ board }) => waitsOf(board, Date.now()));
    showAutopilot(autopilot, workspace.projects, waits.sort((a, b) => a.until - b.until)[0]);
    if (waits.length > 0) tick = setTimeout(countDown, TICK_MS);
  };
  const changes = workspace.onDidChange(() => {
    showCounts(counts, workspace.projects);
    countDown();
  });
  return Disposable.from(counts, autopilot, changes, new Disposable(() => clearTimeout(tick)));
}

function showCounts(item: StatusBarItem, projects: LiveProject[]): void {
  const { cards, running, ready, blocked, attention, unread, unapplied } = countCards(projects);
  const troubled = projects.some(({ trouble }) => trouble);
  if (cards + unapplied === 0 && !troubled) return item.hide();
  const parts = [
    troubled && t('board unreadable'),
    attention && t('{0} for you', attention),
    running && t('{0} running', running),
    ready && t('{0} ready', ready),
    blocked && t('{0} blocked', blocked),
    unread && t('{0} unread', unread),
    unapplied && t('{0} to apply', unapplied),
  ];
  const summary = parts.filter(Boolean).join(' · ') || t('nothing to run');
  const busy = projects.some(({ groups }) => groups.running.some(({ card }) => !isWithPerson(liveRun(card))));
  item.text = `$(${busy ? 'sync~spin' : 'type-hierarchy-sub'}) ${summary}`;
  item.tooltip = t('Junro: {0}', summary);
  item.backgroundColor =
    attention > 0 || troubled ? new ThemeColor('statusBarItem.warningBackground') : undefined;
  item.show();
}

function showAutopilot(item: StatusBarItem, projects: LiveProject[], wait?: Limit): void {
  const used = projects.filter(({ board }) => board.cards.length > 0 || board.autopilot?.on);
  if (used.length === 0) return item.hide();
  const on = used.some(({ board }) => board.autopilot?.on);
  if (wait)
    item.text = `$(watch) ${t('Autopilot waits for {0}: {1}', labelText(wait.agent), wordSpan(wait.until - Date.now()))}`;
  else item.text = on ? `$(rocket) ${t('Autopilot on')}` : `$(circle-slash) ${t('Autopilot off')}`;
  const states = used.map((live) =>
    [used.length > 1 && live.project.name, autopilotState(live)].filter(Boolean).join(': '),
  );
  item.tooltip = markdown(...states.map(markdownText));
  item.show();
}

function autopilotState({ board }: LiveProject): string {
  const { autopilot, halt } = board;
  if (!autopilot?.on) {
    return halt
      ? wordHalt(halt)
      : t('Autopilot starts each card as it becomes ready, also with the editor closed.');
  }
  const { runs, costUsd, budget } = autopilot;
  const waits = waitsOf(board, Date.now());
  return [
    ...waits.map((limit) => wordWait(limit)),
    waits.length > 0 && t('Send a card to try again now.'),
    t('Autopilot has started {0} of at most {1} runs.', runs, budget.maxRuns),
    budget.maxUsd
      ? t('They have cost {0} of at most {1}.', wordCost(costUsd), wordCost(budget.maxUsd))
      : costUsd > 0 && t('They have cost {0}.', wordCost(costUsd)),
  ]
    .filter(Boolean)
    .join(' ');
}
