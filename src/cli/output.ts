import { t } from '@vscode/l10n';
import { standingsOn, viewOf } from '../app/cards/card-view';
import type { Watcher } from '../app/checking/commands';
import type { Project } from '../app/project';
import { wordGroup, wordWaiting } from '../app/wording/board';
import { wordEnding, wordRunState, wordStep } from '../app/wording/run';
import { inert, wordLogEntry } from '../app/wording/terminal';
import { type Card, workflowOf } from '../core/board/card';
import type { Standing } from '../core/board/groups';

/** What a command answers: one JSON value for `--json`, or else lines for a person. */
export interface Reply {
  json: unknown;
  text: () => (string | false | undefined)[];
  /** The command did its work, and has bad news. */
  failed?: boolean;
}

/** For progress and asides, which must stay out of stdout. */
export function tell(text: string): void {
  process.stderr.write(`${inert(text)}\n`);
}

export function cardLine({ card, group, waitingFor }: Standing): string {
  const run = card.runs.at(-1);
  const notes = [
    workflowOf(card),
    group !== 'done' && group !== 'archived' && waitingFor.length > 0 && wordWaiting(waitingFor),
    group !== 'attention' && card.proposal && t('change proposed'),
    card.status === 'open' && card.unapproved && t('waits for approval'),
    group === 'ready' && card.obstacle,
    group === 'running' && run && wordStep(run),
    group === 'attention' && run?.outcome && `${wordRunState(run)}: ${wordEnding(run)}`,
  ];
  return `${card.id.padEnd(5)} ${card.title}  [${notes.filter(Boolean).join(' · ')}]`;
}

/** The cards as they now stand: in JSON, the card itself when only one was asked for. */
export async function cardsReply(project: Project, cards: Card[]): Promise<Reply> {
  const standings = standingsOn(await project.store.lastSeen(), cards);
  const views = standings.map(viewOf);
  return {
    json: views.length === 1 ? views[0] : views,
    text: () => standings.map((standing) => `${cardLine(standing)}  ${wordGroup(standing.group)}`),
  };
}

/** Checks, agents and engines have a process group of their own, which neither Ctrl+C nor a closed terminal reaches. */
export function interruption(message: string): { signal: AbortSignal; release: () => void } {
  const names = ['SIGINT', 'SIGTERM', 'SIGHUP'];
  const interrupted = new AbortController();
  const interrupt = (): void => interrupted.abort(new Error(message));
  for (const name of names) process.once(name, interrupt);
  return { signal: interrupted.signal, release: () => names.forEach((name) => process.off(name, interrupt)) };
}

/** Shows the checks as they run. */
export const watching = (): Watcher => ({
  signal: interruption(t('Stopped. Nothing was changed.')).signal,
  log: (entry) => tell(wordLogEntry(entry)?.text ?? ''),
});
