import { t } from '@vscode/l10n';
import { diffOfCard, patchOf } from '../../app/landing/diff';
import { unappliedWork } from '../../app/landing/unapplied';
import type { Project } from '../../app/project';
import { briefFor } from '../../app/runs/brief';
import { followLog } from '../../app/runs/run-files';
import { wordLogEntry } from '../../app/wording/terminal';
import { cardOf } from '../../core/board/board';
import { refuse } from '../../core/refusal';
import type { LogEntry } from '../../core/run/log';
import type { Reply } from '../output';

export async function brief(project: Project, id: string): Promise<Reply> {
  const board = await project.store.read();
  const text = await briefFor(project, board, cardOf(board, id));
  return { json: { brief: text }, text: () => [text] };
}

export async function log(project: Project, id: string): Promise<Reply> {
  const card = cardOf(await project.store.read(), id);
  const entries: LogEntry[] = [];
  const run = card.runs.at(-1) ?? refuse({ kind: 'no-report', id: card.id });
  const follower = followLog(project, run.id, (more) => entries.push(...more));
  await follower.flush();
  follower.stop();
  return { json: entries, text: () => entries.map((entry) => wordLogEntry(entry)?.text) };
}

export async function diff(project: Project, id?: string): Promise<Reply> {
  const found = id
    ? await diffOfCard(project, id)
    : (await unappliedWork(project, await project.store.read()))?.diff;
  const patch = found ? await patchOf(project, found) : '';
  return {
    json: { changes: found?.changes ?? [], patch },
    text: () => [patch || t('There are no changes.')],
  };
}
