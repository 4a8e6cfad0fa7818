import { t } from '@vscode/l10n';
import { briefFor } from '../../app/runs/brief';
import { diffOfCard, patchOf } from '../../app/landing/diff';
import { readText } from '../../app/read-text';
import { readReport, runFile } from '../../app/runs/run-files';
import { markRead } from '../../app/attention/unread';
import { inert } from '../../app/wording/terminal';
import { cardOf } from '../../core/board/board';
import type { LongText } from '../../protocol/card';
import type { LiveProject } from '../live-project';

const LONGEST = 200_000;

export async function readLongText(live: LiveProject, longText: LongText): Promise<string> {
  const text = (await textOf(live, longText)) || t('There is none.');
  const rest = text.length > LONGEST ? `\n\n${t('The rest is too long to show here.')}` : '';
  return inert(text.slice(0, LONGEST)) + rest;
}

async function textOf(
  { project, board }: LiveProject,
  { kind, id, runId }: LongText,
): Promise<string | undefined> {
  const card = cardOf(board, id);
  const run = card.runs.find((each) => each.id === runId);
  if (!run) return kind === 'brief' ? briefFor(project, board, card) : undefined;
  switch (kind) {
    case 'brief':
      return readText(runFile(project, run.id, 'brief.md'));
    case 'diff':
      return patchOf(project, await diffOfCard(project, id, run.id));
    case 'report':
      await markRead(project, card.id);
      return (await readReport(project, run.id)) ?? run.summary;
  }
}
