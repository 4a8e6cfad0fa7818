import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Account, AgentSetup } from '../agent';
import { readIfThere } from '../read-files';

export const userFile = (name: string): string =>
  join(process.env.GEMINI_CLI_HOME || homedir(), '.gemini', name);

/** No key needs to be withheld: the sign-in that is selected in Gemini's settings wins over its environment. */
export const geminiSetup: AgentSetup = {
  install: 'npm install -g @google/gemini-cli',
  signIn: 'gemini',
  // The first with `--skip-trust`.
  oldest: '0.39.1',
  account,
};

const CREDENTIAL =
  /\b(?:GEMINI_API_KEY|GOOGLE_\w+|GEMINI_CLI_USE_COMPUTE_ADC|CLOUD_SHELL|selected(?:Auth)?Type)\b/;

/** With no sign-in selected, the first of these variables that is set decides. */
const TYPE_BY_VARIABLE = Object.entries({
  GOOGLE_GENAI_USE_GCA: 'oauth-personal',
  GOOGLE_GENAI_USE_VERTEXAI: 'vertex-ai',
  GEMINI_API_KEY: 'gemini-api-key',
});

/** Gemini has no command for its sign-in state, so this reads the places where it looks for credentials. */
async function account(cwd: string): Promise<Account> {
  const places = (name: string): string[] => [join(cwd, '.gemini', name), userFile(name)];
  const read = async (files: string[]): Promise<string> =>
    (await Promise.all(files.map(readIfThere))).join('\n');
  const settings = await read(places('settings.json'));
  const dotEnv = await read([...places('.env'), join(cwd, '.env'), join(homedir(), '.env')]);
  if (![...Object.keys(process.env), settings, dotEnv].some((text) => CREDENTIAL.test(text)))
    return { kind: 'signed-out' };

  const isSet = (name: string): boolean => {
    const value = process.env[name] ?? new RegExp(`^\\s*(?:export\\s+)?${name}=(.*)`, 'm').exec(dotEnv)?.[1];
    return !!value && value !== 'false';
  };
  const selected = /"selected(?:Auth)?Type"\s*:\s*"([^"]+)"/.exec(settings)?.[1];
  switch (selected ?? TYPE_BY_VARIABLE.find(([name]) => isSet(name))?.[1]) {
    case 'gemini-api-key':
      return { kind: 'api-key', source: isSet('GEMINI_API_KEY') ? 'GEMINI_API_KEY' : undefined };
    case 'vertex-ai':
      return { kind: 'provider', name: 'Vertex AI' };
    case 'oauth-personal':
      return isSet('GOOGLE_CLOUD_PROJECT') || isSet('GOOGLE_CLOUD_PROJECT_ID')
        ? { kind: 'subscription', plan: 'Gemini Code Assist' }
        : { kind: 'personal-google' };
    default:
      return { kind: 'unknown' };
  }
}
