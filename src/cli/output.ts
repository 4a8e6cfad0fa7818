import { t } from '@vscode/l10n';
import { standingsOn, viewOf } from '../app/cards/card-view';
import type { Project } from '../app/project';
import { wordGroup, wordWaiting } from '../app/wording/board';
import { wordEnding, wordOutcome, wordStep } from '../app/wording/run';
import { inert } from '../app/wording/terminal';
import type { Card } from '../core/board/card';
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
    card.workflow,
    group !== 'done' && group !== 'archived' && waitingFor.length > 0 && wordWaiting(waitingFor),
    group !== 'attention' && card.proposal && t('change proposed'),
    group === 'ready' && card.obstacle,
    group === 'running' && run && wordStep(run),
    group === 'attention' && run?.outcome && `${wordOutcome(run.outcome)}: ${wordEnding(run)}`,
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
