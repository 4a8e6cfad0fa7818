import { homedir } from 'node:os';
import { join } from 'node:path';
import { platform } from '../../process/platform';
import type { Environment } from '../../process/spawn';
import type { Account, AgentSetup } from '../agent';
import { ask } from '../ask';
import { readIfThere } from '../read-files';

export const codexHome = (): string => process.env.CODEX_HOME || join(homedir(), '.codex');
export const codexConfig = (): string => join(codexHome(), 'config.toml');

/** `sandbox` under `[windows]`, in any of TOML's spellings, or one of the feature flags that came before it. */
const WINDOWS_SANDBOX = /^[^#\n]*(?:\bsandbox["']?\s*=\s*["']|windows_sandbox\s*=\s*true)/m;

export const codexSetup = (command: string[], system = platform.name): AgentSetup => ({
  install: 'npm install -g @openai/codex',
  signIn: 'codex login',
  // The first with `--ignore-rules`.
  oldest: '0.122.0',
  // `codex exec` prefers this one to a sign-in. OPENAI_API_KEY does not replace a sign-in.
  keys: ['CODEX_API_KEY'],
  account: (cwd, env) => account(command, cwd, env),
  /** On Windows with no sandbox, Codex turns `workspace-write` into read-only and still exits with 0. */
  async obstacle(cwd) {
    // A wrapper's arguments may switch the sandbox on, or start Codex in WSL.
    if (system !== 'windows' || command.length > 1) return undefined;
    const texts = await Promise.all([codexConfig(), join(cwd, '.codex', 'config.toml')].map(readIfThere));
    return texts.some((text) => WINDOWS_SANDBOX.test(text))
      ? undefined
      : { kind: 'codex-sandbox-off', file: codexConfig() };
  },
});

/** `login status` knows nothing of keys in the environment, other providers or a wrapper's flags. */
async function account(command: string[], cwd: string, env: Environment): Promise<Account> {
  const { CODEX_API_KEY, OPENAI_API_KEY } = { ...process.env, ...env };
  const config = await readIfThere(codexConfig());
  if (/^\s*profile\s*=/m.test(config)) return { kind: 'unknown' };
  // Only the keys before the first table apply to every session.
  const [top = ''] = config.split(/^\s*\[/m);
  const provider = /^\s*model_provider\s*=\s*["']([^"']+)/m.exec(top)?.[1];
  if (provider && provider !== 'openai') return { kind: 'provider', name: provider };
  if (CODEX_API_KEY) return { kind: 'api-key', source: 'CODEX_API_KEY' };
  if (command.length > 1) return { kind: 'unknown' };
  const status = await ask([...command, 'login', 'status'], cwd, env);
  const said = `${status?.stdout}\n${status?.stderr}`;
  if (/^Logged in using ChatGPT/m.test(said)) return { kind: 'subscription', plan: 'ChatGPT' };
  if (/^(?:Logged in using an API key|API key configured)/m.test(said)) return { kind: 'api-key' };
  return { kind: /^Not logged in/m.test(said) && !OPENAI_API_KEY ? 'signed-out' : 'unknown' };
}
