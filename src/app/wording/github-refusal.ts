import { t } from '@vscode/l10n';
import type { GitHubRefusal } from '../../core/github-refusal';
import { wordTime } from './limit';

export function wordGitHubRefusal(refusal: GitHubRefusal): string {
  switch (refusal.kind) {
    case 'gh-missing':
      return t('This needs the GitHub CLI, gh. Install it, run gh auth login, and try again.');
    case 'github-signed-out':
      return t('gh is not signed in to {0}. Run gh auth login --hostname {0}, and try again.', refusal.host);
    case 'github-not-found':
      return t(
        '{0} did not find it, or your account has no access ({1}). Check the address, and the account with gh auth status.',
        refusal.host,
        refusal.detail,
      );
    case 'github-forbidden':
      return t(
        '{0} does not allow your account to do that ({1}). Check its access with gh auth status.',
        refusal.host,
        refusal.detail,
      );
    case 'github-invalid':
      return t('{0} refused the request: {1}', refusal.host, refusal.detail);
    case 'github-unreachable':
      return t(
        'gh could not reach {0}. Check the connection, and try again. {1}',
        refusal.host,
        refusal.detail,
      ).trim();
    case 'github-failed':
      return t('{0} did not answer as expected. Try again later. {1}', refusal.host, refusal.detail);
    case 'github-too-many':
      return t(
        'GitHub has more than {0} of these, which is the most that Junro reads. Ask for fewer at a time.',
        refusal.limit,
      );
    case 'github-rate-limited': {
      // The time is shown in whole minutes, and must not be too early.
      const until = wordTime(Date.parse(refusal.until) + 59_999);
      return refusal.limit === 'primary'
        ? t('Your account has used up its rate limit on {0}. Try again after {1}.', refusal.host, until)
        : t(
            '{0} has had too many requests in a short time (its secondary rate limit). Try again after {1}.',
            refusal.host,
            until,
          );
    }
  }
}
