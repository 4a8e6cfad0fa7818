import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { billingEnvironment, payerOf } from './account';
import { newFolder } from './fixtures/run';
import { probeAgent } from './probe';
import { codexSetup } from './profiles/codex-setup';
import { resolveAgent } from './registry';

let home;
beforeEach(() => {
  home = newFolder();
  for (const name of Object.keys(process.env))
    if (/^(ANTHROPIC|CLAUDE|CODEX|OPENAI|GEMINI|GOOGLE|CLOUD_SHELL)/.test(name)) vi.stubEnv(name, undefined);
  vi.stubEnv('HOME', home).stubEnv('USERPROFILE', home);
  onTestFinished(() => void vi.unstubAllEnvs());
});

function write(file, text) {
  mkdirSync(dirname(join(home, file)), { recursive: true });
  writeFileSync(join(home, file), text);
  return join(home, file);
}

describe('Claude Code', () => {
  const STATUS = {
    key: { loggedIn: true, authMethod: 'api_key', apiKeySource: 'ANTHROPIC_API_KEY' },
    helper: { loggedIn: true, authMethod: 'api_key_helper', apiKeySource: 'apiKeyHelper' },
    max: { loggedIn: true, authMethod: 'claude.ai', subscriptionType: 'max' },
    bedrock: { loggedIn: true, authMethod: 'third_party', apiProvider: 'bedrock' },
    nothing: { loggedIn: false },
  };
  const KEY = { ANTHROPIC_API_KEY: 'dummy' };
  const GATEWAY = { ...KEY, ANTHROPIC_BASE_URL: 'http://127.0.0.1' };

  test.each([
    ['max', KEY, undefined, 'subscription', true, undefined],
    ['max', {}, undefined, 'subscription', false, undefined],
    ['nothing', KEY, undefined, 'api-key', false, undefined],
    ['bedrock', {}, undefined, 'provider', false, undefined],
    ['max', GATEWAY, undefined, 'api-key', false, undefined],
    ['max', KEY, 'api-key', 'api-key', false, undefined],
    ['max', {}, 'api-key', 'subscription', false, 'no-api-key'],
    ['nothing', KEY, 'subscription', 'signed-out', true, 'no-subscription'],
    ['helper', {}, 'subscription', 'api-key', false, 'no-subscription'],
  ])('signed in to %s, with %o and billing %s', async (signedIn, env, billing, kind, withheld, refused) => {
    const cli = write(
      'claude.cjs',
      `const status = ${JSON.stringify(STATUS)};
      console.log(JSON.stringify(status[process.env.ANTHROPIC_API_KEY ? 'key' : '${signedIn}']))`,
    );
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
    const agent = resolveAgent('claude', { claude: { command: [process.execPath, cli], billing } });
    const { payer, refusal } = await probeAgent(agent, home);
    expect([payer.account.kind, payer.withheld, refusal?.kind]).toEqual([kind, withheld, refused]);
    expect(Object.keys(await billingEnvironment(agent, home))).toEqual(withheld ? ['ANTHROPIC_API_KEY'] : []);
  });
});

test.each([
  ['oauth-personal', '', 'personal-google'],
  ['oauth-personal', 'GEMINI_API_KEY=dummy', 'personal-google'],
  ['oauth-personal', 'export GOOGLE_CLOUD_PROJECT=shop\r\n', 'subscription'],
  ['gemini-api-key', '', 'api-key'],
  [undefined, 'GEMINI_API_KEY=dummy', 'api-key'],
  [undefined, 'GEMINI_API_KEY=dummy\nGOOGLE_GENAI_USE_VERTEXAI=true', 'provider'],
  [undefined, '', 'signed-out'],
])('Gemini CLI with %s selected and %j in .env: %s', async (selectedType, dotEnv, kind) => {
  write('.gemini/settings.json', JSON.stringify({ security: { auth: { selectedType } } }));
  write('.gemini/.env', dotEnv);
  expect((await payerOf(resolveAgent('gemini', {}), newFolder())).account.kind).toBe(kind);
});

test.each([
  ['windows', '', 'codex-sandbox-off'],
  ['windows', 'sandbox_mode = "workspace-write"\r\n[windows]\r\n# sandbox = "elevated"', 'codex-sandbox-off'],
  ['windows', '[features]\nexperimental_windows_sandbox = false', 'codex-sandbox-off'],
  ['windows', '[windows]\r\nsandbox = "elevated"\r\n', undefined],
  ['windows', "windows.sandbox='unelevated'", undefined],
  ['windows', '[features]\nexperimental_windows_sandbox = true', undefined],
  ['linux', '', undefined],
])('Codex on %s with %j: %s', async (platform, config, refused) => {
  write('.codex/config.toml', config);
  const wrapped = resolveAgent('codex', { codex: { command: [process.execPath, write('codex.cjs', '')] } });
  const setup = { ...wrapped.setup, obstacle: codexSetup(['codex'], platform).obstacle };
  expect((await probeAgent({ ...wrapped, setup }, newFolder())).refusal?.kind).toBe(refused);
});
