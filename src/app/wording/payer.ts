import { t } from '@vscode/l10n';
import type { Payer } from '../../agents/account';

/** Says which account pays for an agent. Returns undefined if there is nothing to say. */
export function wordPayer(name: string, { account, keys, withheld }: Payer): string | undefined {
  const variables = keys.join(', ');
  const kept = t('{0} is kept from it.', variables);
  const labelled = (label?: string): string => (label ? ` (${label})` : '');
  switch (account.kind) {
    case 'subscription': {
      const paid = t('{0} runs on your subscription{1}.', name, labelled(account.plan));
      return withheld ? `${paid} ${kept}` : paid;
    }
    case 'api-key':
      return t('{0} is billed to an API key{1}, not to a subscription.', name, labelled(account.source));
    case 'provider':
      return t('{0} is billed through {1}.', name, account.name);
    case 'personal-google':
      return t(
        '{0} uses a Google sign-in with no Cloud project, and Google refuses personal accounts in Gemini CLI. Run "gemini" and choose an API key with /auth, or set GOOGLE_CLOUD_PROJECT for a work account.',
        name,
      );
    case 'signed-out':
      return undefined;
    case 'unknown':
      if (keys.length === 0) return undefined;
      return withheld
        ? `${t('{0} uses its own sign-in.', name)} ${kept}`
        : t(
            '{0} may be billed to the API key in {1}. To keep the key from it, set agents.{0}.billing to "subscription" in .junro/config.json.',
            name,
            variables,
          );
  }
}
