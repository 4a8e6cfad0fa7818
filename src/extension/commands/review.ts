import { t } from '@vscode/l10n';
import { commands } from 'vscode';
import { reviewChanges } from '../../app/actions/cards';
import { diffOfCard } from '../../app/landing/diff';
import { readReport } from '../../app/runs/run-files';
import type { Card } from '../../core/board/card';
import { hasUnlandedWork } from '../../core/board/work';
import { cardFrom, refTo } from '../card-ref';
import type { CommandTable } from '../command';
import type { LiveProject } from '../live-project';
import type { Workspace } from '../workspace';
import { type Diffs, reviewOf } from './diffs';
import { confirm, mention, nameOf, withProgress } from './prompts';

/** A dialog does not scroll, so a longer answer is left to Open Report. */
const SHOWN = { lines: 15, characters: 1000 };

export function reviewCommands(workspace: Workspace, diffs: Diffs): CommandTable {
  return {
    async 'junro.reviewChanges'(ref: unknown) {
      const found = await cardFrom(workspace, ref, reviewChanges);
      if (found) await review(found.live, found.card, diffs);
    },
  };
}

async function review(live: LiveProject, card: Card, diffs: Diffs): Promise<void> {
  const { project } = live;
  const kept = project.git && hasUnlandedWork(card);
  const waits = card.status === 'attention';
  if (waits && !kept) return decideUnseen(live, card);
  const diff = await withProgress(t('Reading the changes…'), () => diffOfCard(project, card.id));
  if (diff.changes.length === 0)
    return waits ? decideUnseen(live, card) : mention(t('{0} changed no files.', nameOf(card)));
  const title = kept ? t('Review: {0}', nameOf(card)) : t('Landed: {0}', nameOf(card));
  await diffs.open(live, title, diff, reviewOf(live, card));
}

/** With no diff to look at, the agent's own account is what there is to decide on. */
async function decideUnseen(live: LiveProject, card: Card): Promise<void> {
  const run = card.runs.at(-1);
  const account = ((run && (await readReport(live.project, run.id))) ?? run?.summary ?? '').trim();
  const opening = account.slice(0, SHOWN.characters).split('\n', SHOWN.lines).join('\n');
  const decisions = new Map([
    [t('Accept'), 'junro.accept'],
    [t('Request Changes'), 'junro.requestChanges'],
    [t('Open Report'), 'junro.openReport'],
  ]);
  const answer = await confirm(
    run?.edits && !live.project.git
      ? t('Outside git there is no diff: {0} worked in the folder itself.', card.id)
      : t('{0} changed no files.', nameOf(card)),
    opening === account ? account : `${opening}…`,
    ...decisions.keys(),
  );
  const command = decisions.get(answer ?? '');
  if (command) await commands.executeCommand(command, refTo(live, card));
}
