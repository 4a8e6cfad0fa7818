import * as z from 'zod';
import type { Account, AgentSetup } from '../agent';
import { ask } from '../ask';
import { parseJson } from '../json-lines';

export const CLAUDE_KEYS = ['ANTHROPIC_API_KEY', 'ANTHROPIC_AUTH_TOKEN'];

const AuthStatus = z.object({
  loggedIn: z.boolean(),
  authMethod: z.string().nullish(),
  apiProvider: z.string().nullish(),
  apiKeySource: z.string().nullish(),
  subscriptionType: z.string().nullish(),
});

export const claudeSetup = (command: string[]): AgentSetup => ({
  install: 'npm install -g @anthropic-ai/claude-code',
  signIn: 'claude auth login',
  // The first that understands a rule such as `Bash(npm test *)`.
  oldest: '2.1.0',
  keys: CLAUDE_KEYS,
  gateway: 'ANTHROPIC_BASE_URL',
  async account(cwd, env) {
    // A version without this command would take its words for a prompt. The flag makes it refuse them.
    const answer = await ask([...command, 'auth', 'status', '--json'], cwd, env);
    const status = parseJson(AuthStatus, answer?.stdout ?? '');
    return status ? accountIn(status, { ...process.env, ...env }) : { kind: 'unknown' };
  },
});

function accountIn(status: z.infer<typeof AuthStatus>, env: NodeJS.ProcessEnv): Account {
  const { loggedIn, authMethod, apiProvider, apiKeySource, subscriptionType } = status;
  if (!loggedIn) return { kind: 'signed-out' };
  if (apiProvider && apiProvider !== 'firstParty') return { kind: 'provider', name: apiProvider };
  // A gateway's token and a subscription's token are reported alike.
  if (env.ANTHROPIC_AUTH_TOKEN) return { kind: 'api-key', source: 'ANTHROPIC_AUTH_TOKEN' };
  if (apiKeySource || authMethod === 'api_key') return { kind: 'api-key', source: apiKeySource ?? undefined };
  if (authMethod === 'claude.ai' || (authMethod === 'oauth_token' && env.CLAUDE_CODE_OAUTH_TOKEN))
    return { kind: 'subscription', plan: subscriptionType ?? undefined };
  return { kind: 'unknown' };
}
