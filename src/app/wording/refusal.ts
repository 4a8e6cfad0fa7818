import { t } from '@vscode/l10n';
import type { Group } from '../../core/board/groups';
import { type Refusal, refusalOf } from '../../core/refusal';
import { wordArrows, wordGroup } from './board';
import { wordGitHubRefusal } from './github-refusal';
import { wordRunRefusal } from './run-refusal';
import { wordShipRefusal } from './shipping';

/** Any error, for a person to read. */
export function wordError(error: unknown): string {
  const refusal = refusalOf(error);
  return refusal ? wordRefusal(refusal) : error instanceof Error ? error.message : String(error);
}

const IDS_NAMED = 10;
const firstIds = (ids: string[]): string =>
  ids.slice(0, IDS_NAMED).join(', ') + (ids.length > IDS_NAMED ? ` … (+${ids.length - IDS_NAMED})` : '');

/** The cause, then the next step. */
export function wordRefusal(refusal: Refusal): string {
  switch (refusal.kind) {
    case 'unknown-card':
      return t('There is no card {0} in this project. Check the id against the list of cards.', refusal.id);
    case 'empty-title':
      return t('A card needs a title. Say in one line what is to be done.');
    case 'too-long':
      return refusal.field === 'title'
        ? t('A title can be at most {0} characters. Put the rest in the goal.', refusal.limit)
        : t(
            'That text is over the limit of {0} characters. Split the card, or name a file instead.',
            refusal.limit,
          );
    case 'too-many-cards':
      return t('A board holds at most {0} cards. Delete finished ones first.', refusal.limit);
    case 'too-much-text':
      return t('A board holds at most {0} characters. Delete finished cards first.', refusal.limit);
    case 'self-prerequisite':
      return t('{0} cannot be its own prerequisite. Remove it from the list.', refusal.id);
    case 'unknown-prerequisite':
      return t('The prerequisite {0} is not a card in this project. Check the id.', refusal.id);
    case 'too-many-prerequisites':
      return t(
        '{0} would have more than {1} prerequisites. Leave out those that others imply.',
        refusal.id,
        refusal.limit,
      );
    case 'cycle':
      return t('That would make a cycle: {0}. Remove one of those links first.', wordArrows(refusal.loop));
    case 'not-ready':
      return refusal.group === 'blocked'
        ? t('{0} is not ready: it is blocked, waiting for {1}.', refusal.id, refusal.waitingFor.join(', '))
        : t(
            '{0} is not ready: it is under {1}. Only a ready card can start.',
            refusal.id,
            wordGroup(refusal.group as Group),
          );
    case 'nothing-ready':
      return t('No card is ready. Add one, or finish what the others wait for.');
    case 'still-running':
      return t('{0} is running. Stop it first, or wait for it to end.', refusal.id);
    case 'has-work':
      return t(
        '{0} has work that has not landed. Add either --land or --discard to say what becomes of it.',
        refusal.id,
      );
    case 'already-begun':
      return t(
        'An agent has already worked on {0}, so the plan cannot be undone. Delete its cards instead.',
        refusal.id,
      );
    case 'later-changes':
      return t('Undoing this save would also undo later changes to {0}.', firstIds(refusal.ids));
    case 'plan-changed':
      return t(
        'This plan was changed after the preview was made, so nothing was saved. Split its text again.',
      );
    case 'doubtful-revision':
      return t(
        'This plan would rewrite most of the cards of an earlier one that it resembles ({0}). Nothing was saved. Add --new if it is another plan, or --revise if it replaces that one.',
        firstIds(refusal.ids),
      );
    case 'no-proposal':
      return t('No change has been proposed for {0}.', refusal.id);
    case 'unapproved':
      return t('{0} quotes a review or CI. The person has to read and approve it first.', refusal.id);
    case 'person-only':
      return t(
        '"{0}" is for a person only, and this is an agent\'s run. Say what you need in your answer.',
        refusal.verb,
      );
    case 'store-corrupt':
      return t(
        'The board {0} is damaged ({1}) and was left as it is. Run Restore from Backup (junro restore).',
        refusal.file,
        refusal.detail,
      );
    case 'store-newer':
      return t(
        'The board {0} was saved by a newer Junro (format {1}) and was left as it is. Update Junro.',
        refusal.file,
        refusal.format,
      );
    case 'store-busy':
      return t(
        'The board {0} stayed locked for {1} seconds, so nothing was changed. Try again.',
        refusal.file,
        refusal.seconds,
      );
    case 'store-unwritable':
      return ['ENOSPC', 'EDQUOT', 'EFBIG'].includes(refusal.code)
        ? t(
            'There is no room to save the board {0} ({1}), so nothing was changed. Free some disk space.',
            refusal.file,
            refusal.code,
          )
        : t(
            'The board {0} is read-only ({1}), so nothing was changed. Check the permissions of its folder.',
            refusal.file,
            refusal.code,
          );
    case 'not-in-inbox':
      return t(
        'There is no {0} in the Inbox. It may have been moved already: list the Inbox again.',
        refusal.id,
      );
    case 'already-moving':
      return t(
        '{0} was already on its way to {1}, and is there now. Look for it in that project.',
        refusal.id,
        refusal.root,
      );
    case 'not-damaged':
      return t('The board is not damaged, so nothing was restored. Restoring does not undo changes.');
    case 'no-backup':
      return t(
        'There is no usable backup in {0}. Mend the board by hand, or move it away to start afresh.',
        refusal.folder,
      );
    case 'unreadable-file':
      return t('Cannot read {0}: {1}. Check the path and its permissions.', refusal.file, refusal.detail);
    case 'not-utf8':
      return t(
        '{0} is not UTF-8 text. It may be UTF-16, Shift-JIS or binary. Save it as UTF-8 and try again.',
        refusal.file,
      );
    case 'nothing-to-import':
      return t(
        "There are no tasks to import at {0}. Give Task Master's tasks.json, a Backlog.md folder or a Junro JSON export; for a written plan, use split.",
        refusal.path,
      );
    case 'one-import-source':
      return t('Give one thing to import: a path, a URL, or --label NAME.');
    case 'not-an-issue':
      return t(
        '{0} is not an issue or a label. Give a URL that ends in /issues/NUMBER or /labels/NAME.',
        refusal.text,
      );
    case 'label-needs-repository':
      return t("This project has no remote on GitHub. Give the label's URL, which ends in /labels/NAME.");
    case 'no-labelled-issues':
      return t(
        'No open issue in {0} has the label "{1}". Check its spelling.',
        refusal.repository,
        refusal.label,
      );
    case 'invalid-import':
      return t('Nothing was imported. Mend {0} and try again: {1}', refusal.file, refusal.detail);
    case 'no-tasks':
      return t(
        'No tasks were found in this text. Paste a plan with steps, a numbered list or checkboxes, or use Refine with Agent.',
      );
    case 'plan-too-large':
      return t('This plan is over the limit of {0} characters. Split it one part at a time.', refusal.limit);
    case 'plan-too-many-lines':
      return t('This plan is over the limit of {0} lines. Split it one part at a time.', refusal.limit);
    case 'plan-too-deep':
      return t('This plan is nested more than {0} levels deep. Flatten it and try again.', refusal.limit);
    case 'plan-too-many-tasks':
      return t('This plan has more than {0} tasks. Split it one part at a time.', refusal.limit);
    case 'unknown-level':
      return t('This plan has no level {0}. Choose one from 1 to {1}.', refusal.level, refusal.levels);
    case 'no-sub-steps':
      return t('"{0}" has no sub-steps to split at. Use Refine with Agent instead.', refusal.title);
    case 'no-split-to-undo':
      return t('No plan has been saved from this window, so there is nothing to undo.');
    case 'refinement-failed':
      return refusal.detail
        ? t('The agent failed, so the cards are as they were: {0}', refusal.detail.trim().slice(-300))
        : t('The agent gave no answer in time, so the cards are as they were.');
    case 'unusable-refinement':
      return t("The agent's answer could not be read as cards, so the cards are as they were.");
    case 'gh-missing':
    case 'github-signed-out':
    case 'github-not-found':
    case 'github-forbidden':
    case 'github-invalid':
    case 'github-unreachable':
    case 'github-failed':
    case 'github-too-many':
    case 'github-rate-limited':
      return wordGitHubRefusal(refusal);
    case 'no-remote':
    case 'remote-unreachable':
    case 'unknown-base':
    case 'nothing-to-ship':
    case 'no-work-to-ship':
    case 'already-shipped':
    case 'several-pulls':
    case 'cannot-ship':
    case 'base-fails':
    case 'branch-moved':
    case 'push-refused':
    case 'pull-ended':
    case 'pushed-only':
      return wordShipRefusal(refusal);
    case 'store-missing':
      return t(
        'The board {0} is gone, but its backups are there. Run Restore from Backup (junro restore), or delete {1} to start afresh.',
        refusal.file,
        refusal.backups,
      );
    default:
      return wordRunRefusal(refusal);
  }
}
