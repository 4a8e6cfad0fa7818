import { t } from '@vscode/l10n';
import type { GitRefusal } from '../../core/run/refusal';
import { wordApart, wordCause } from './cause';

/** Refusals about the repository, landing, Apply and Undo. */
export function wordGitRefusal(refusal: GitRefusal): string {
  switch (refusal.kind) {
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
        'It needs the work of {0}, which is not in {1}. Switch back or merge that work in, or archive {0} to go without it. If it is there in another form, run "junro apply --taken".',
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
