import { t } from '@vscode/l10n';
import type { Group } from '../../core/board/groups';
import { type Refusal, refusalOf } from '../../core/refusal';
import { wordArrows, wordGroup } from './board';
import { wordApart, wordCause } from './run';

/** Any error, for a person to read. */
export function wordError(error: unknown): string {
  const refusal = refusalOf(error);
  return refusal ? wordRefusal(refusal) : error instanceof Error ? error.message : String(error);
}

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
    case 'no-question':
      return t(
        '{0} has no open question. To tell its agent something, request changes (junro retry {0} --note TEXT).',
        refusal.id,
      );
    case 'empty-reply':
      return t('The answer is empty, so {0} still waits. Say what the agent should do.', refusal.id);
    case 'nothing-to-allow':
      return refusal.custom
        ? t(
            'Junro refuses no command to the custom agent {0}, so there is nothing to allow. Provide what it lacks, then retry {1}.',
            refusal.agent,
            refusal.id,
          )
        : t(
            'No command was refused in the last run of {0}, so there is nothing to allow. Provide what it lacks, then retry.',
            refusal.id,
          );
    case 'no-reviewer':
      return t('The reviewer that .junro/config.json names cannot run. {0}', refusal.detail);
    case 'cannot-start':
      return t('{0} cannot start. {1}', refusal.id, refusal.detail);
    case 'not-running':
      return t('{0} is not running.', refusal.id);
    case 'already-begun':
      return t(
        'An agent has already worked on {0}, so the plan cannot be undone. Delete its cards instead.',
        refusal.id,
      );
    case 'doubtful-revision':
      return t(
        'This plan resembles the one that made {0}, but would rewrite most of its cards. Nothing was saved. Add --new if it is another plan, or --revise if it replaces that one.',
        refusal.ids.join(', '),
      );
    case 'no-proposal':
      return t('No change has been proposed for {0}.', refusal.id);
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
    case 'unknown-workflow':
      return t('There is no workflow "{0}". Choose one of: {1}.', refusal.name, refusal.known.join(', '));
    case 'invalid-workflow':
    case 'invalid-config':
      return t('{0} is not valid: {1}. Mend the file and try again.', refusal.file, refusal.detail);
    case 'unknown-agent':
      return t(
        'There is no agent "{0}". Choose one of: {1}, or add it to .junro/config.json.',
        refusal.name,
        refusal.known.join(', '),
      );
    case 'agent-missing':
      return refusal.install
        ? t(
            'The agent {0} is not installed. Install it with "{1}", or choose another agent.',
            refusal.name,
            refusal.install,
          )
        : t(
            'The program of the agent {0} was not found. Check its command in .junro/config.json.',
            refusal.name,
          );
    case 'agent-signed-out':
      return t(
        'The agent {0} is not signed in. Run "{1}" in a terminal, then try again.',
        refusal.name,
        refusal.signIn,
      );
    case 'stale-run':
      return t(
        'The run {0} is over, so nothing more can be done under it. Look at the card as it is now.',
        refusal.id,
      );
    case 'not-your-run':
      return t('The run {0} belongs to someone else. Claim a ready card of your own.', refusal.id);
    case 'already-finished':
      return t('{0} is already finished. Add a new card for what is still to do.', refusal.id);
    case 'plain-claim':
      return t(
        '{0} was only claimed, so it has no worktree to check. Mark it done (junro done {0}), or take it over (junro take-over {0}) to work in one.',
        refusal.id,
      );
    case 'not-taken-over':
      return t(
        '{0} is not with you, so there is nothing to hand back. Take it over first (junro take-over {0}).',
        refusal.id,
      );
    case 'not-opened':
      return t('{0} could not be opened. {1}', refusal.id, refusal.detail);
    case 'not-connected':
      return t(
        '{0} did not accept the server. Mend what it reports and try again: {1}',
        refusal.name,
        refusal.detail,
      );
    case 'answer-needed':
      return t(
        '{0} is research, which has an answer but nothing to land. Give the answer (junro submit {0} --answer TEXT), or mark the card done.',
        refusal.id,
      );
    case 'nothing-to-review':
      return t('{0} has no work waiting for review.', refusal.id);
    case 'no-report':
      return t('{0} has no report yet.', refusal.id);
    case 'no-such-lines':
      return t('There is no {0} in this project. Check the path and the line numbers.', refusal.place);
    case 'not-landed':
      return t('{0} has no landed commit to undo.', refusal.id);
    case 'needs-git':
      return t('This needs a git repository. Outside one, agents change the folder itself.');
    case 'git-missing':
      return t('Git could not be started. Install it, and make sure that it is on PATH.');
    case 'git-failed':
      return t('"{0}" failed. Mend what it reports and try again: {1}', refusal.command, refusal.detail);
    case 'no-commit':
      return t(
        'This repository has no commit yet, so there is nothing for an agent to start from. Make a first commit.',
      );
    case 'no-git-identity':
      return t(
        'Git does not know who you are, so work cannot be committed. Set user.name and user.email with "git config".',
      );
    case 'no-branch':
      return t(
        'Your checkout is not on a branch. Finish or abort any rebase, or check out the branch to work on.',
      );
    case 'landed-checked-out':
      return t(
        'junro/landed is checked out in {0}, so nothing can land. Switch that checkout to another branch.',
        refusal.folder,
      );
    case 'branch-apart':
      return t('Nothing was applied. {0}', wordApart(refusal.branch, refusal.cause));
    case 'no-worktree':
      return t(
        'Git cannot make a worktree in {0}, so no card can run. Mend what it reports: {1}',
        refusal.folder.replace(/[\\/][^\\/]*$/, ''),
        refusal.detail,
      );
    case 'cannot-sign':
      return t(
        'Your commits are signed, and signing fails where there is no terminal. Unlock the key in its agent, then try again. The signer says: {0}',
        refusal.detail,
      );
    case 'uncommitted-file':
      return t(
        'It names {0}, which you have not committed as it is now, so its agent would not see it. Commit that file.',
        refusal.file,
      );
    case 'work-missing':
      return t(
        'It needs the work of {0}, which is not in {1}. Switch back or merge that work in, or archive {0} to go without it.',
        refusal.id,
        refusal.branch,
      );
    case 'work-apart':
      return t(
        'It needs the work of {0}, and {1} cannot be joined with the landed work. Apply says how to mend that.',
        refusal.id,
        refusal.branch,
      );
    case 'apply-cut-short':
      return t(
        'Git could not write the files, and your checkout is as it was. Free some disk space and apply again. {0}',
        refusal.detail,
      );
    case 'apply-left-half':
      return t(
        'Apply was cut short, and some of your files are half changed. Free some disk space and apply again: that puts them back first.',
      );
    case 'has-dependents':
      return t(
        'These cards were built on {0}, and have landed: {1}. Undo them with it (junro revert {0} --with-dependents).',
        refusal.id,
        refusal.ids.join(', '),
      );
    case 'revert-fails':
      return t(
        'Nothing was undone, because later work needs {0}. Undo that work first. {1}',
        refusal.id,
        wordCause(refusal.cause),
      );
    case 'store-missing':
      return t(
        'The board {0} is gone, but its backups are there. Run Restore from Backup (junro restore), or delete {1} to start afresh.',
        refusal.file,
        refusal.backups,
      );
    case 'other-branch':
      return t(
        'The landed work is based on {0}, and your checkout is not on it. Finish any rebase, check out {0}, and apply again.',
        refusal.branch,
      );
    case 'checkout-in-the-way':
      return t(
        'Nothing was applied. Commit your changes or move them aside, finish any merge, and apply again. Git says: {0}',
        refusal.detail,
      );
    case 'revert-conflict':
      return t(
        'Later work has changed what {0} did in {1}. Undo that work first, or revert it by hand.',
        refusal.id,
        refusal.files.join(', '),
      );
  }
}
