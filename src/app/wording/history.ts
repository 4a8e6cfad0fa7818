import { t } from '@vscode/l10n';
import type { JournalEntry } from '../../core/board/board';
import { JUNRO, PERSON } from '../../core/board/journal';
import { Outcome } from '../../core/run/run';
import { wordUnknown } from './cause';
import { wordOutcome } from './run';

export const wordWho = (who: string): string =>
  who === PERSON ? t('You') : who === JUNRO ? 'Junro' : t('Agent {0}', who.replace(/^agent:/, ''));

/** A journal entry, as a line in the history of one of its cards. */
export function wordJournalEntry({ what, detail = '' }: JournalEntry): string {
  return (
    {
      added: t('Added'),
      edited: t('Edited: {0}', detail.split(',').map(wordField).join(', ')),
      ranked: t('Ranked'),
      paused: t('Paused'),
      resumed: t('Resumed'),
      approved: t('Approved'),
      answered: t('Answered'),
      done: t('Marked done'),
      archived: t('Archived'),
      reopened: t('Reopened'),
      deleted: t('Deleted'),
      started: t('Run started'),
      ended: t('Run ended: {0}', wordOutcome(Outcome.parse(detail))),
      proposed: t('Change proposed'),
      applied: t('Applied to your branch'),
      reverted: t('Reverted'),
      discarded: t('Discarded'),
      'autopilot-on': t('Autopilot switched on'),
      'autopilot-off': t('Autopilot switched off'),
    }[what] ?? wordUnknown(what)
  );
}

function wordField(field: string): string {
  const names: Record<string, string> = {
    title: t('Title'),
    body: t('Goal'),
    doneWhen: t('Done when'),
    after: t('Prerequisites'),
    workflow: t('Workflow'),
    agent: t('Agent'),
    model: t('Model'),
  };
  return names[field] ?? field;
}
