import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export const AGENTS = ['claude', 'codex', 'gemini', 'takt'] as const;
export type AgentName = (typeof AGENTS)[number] | 'opencode';

const interfaces = [...readFileSync('/proc/net/dev', 'utf8').matchAll(/^\s*(\S+):/gm)].map(
  ([, name]) => name,
);
// A new namespace has the kernel's unconfigured tunnel devices too, but no route.
const routes = readFileSync('/proc/net/route', 'utf8').trim().split('\n').slice(1);
if (routes.length > 0 || interfaces.some((name) => !/^lo$|^(tunl|sit|gre|erspan|ip6?_?vti|ip6)/.test(name))) {
  throw new Error(
    'These tests start real agent CLIs, and only without a network: use `npm run test:agents`.',
  );
}

/** Always by full path, so that no agent of the machine's own is picked up. */
export function program(name: AgentName): string {
  // opencode's launcher needs an install script, so the suite takes the package that holds the program.
  const folder = name === 'opencode' ? `opencode-linux-${process.arch}/bin` : '.bin';
  const file = join(import.meta.dirname, 'node_modules', folder, name);
  if (!existsSync(file)) throw new Error(`${name} is missing: run \`npm ci --prefix test/agents\`.`);
  return file;
}

export function writeFiles(folder: string, files: Record<string, string>): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

/** The whole environment of a person who has just arrived, and has signed in to nothing. */
export function freshUser(root: string): Record<string, string> {
  const [HOME, TMPDIR] = [join(root, 'home'), join(root, 'tmp')];
  for (const folder of [HOME, TMPDIR]) mkdirSync(folder, { recursive: true });
  const PATH = `${join(import.meta.dirname, 'stand-ins')}:${dirname(process.execPath)}:/usr/bin:/bin`;
  return { HOME, TMPDIR, LANG: 'C.UTF-8', PATH };
}

/** The same person, with every CLI aimed at the mock model by a dummy key. */
export function mockUser(root: string, url: string): Record<string, string> {
  const user = freshUser(root);
  writeFiles(user.HOME, {
    '.codex/config.toml': `model = "mock-model"
model_provider = "mock"
check_for_update_on_startup = false
analytics.enabled = false
sandbox_workspace_write.exclude_slash_tmp = true
[model_providers.mock]
name = "mock"
base_url = "${url}/v1"
env_key = "MOCK_KEY"
wire_api = "responses"
request_max_retries = 0
stream_max_retries = 0
`,
    '.gemini/settings.json': JSON.stringify({
      model: { name: 'gemini-2.5-flash' },
      security: { auth: { selectedType: 'gemini-api-key' } },
      privacy: { usageStatisticsEnabled: false },
      general: { enableAutoUpdate: false, maxAttempts: 1 },
    }),
    '.config/opencode/opencode.json': JSON.stringify({
      model: 'anthropic/claude-sonnet-4-5',
      provider: { anthropic: { options: { baseURL: `${url}/opencode/v1` } } },
      permission: 'allow',
    }),
    '.takt/config.yaml': 'provider: claude\n',
  });
  return {
    ...user,
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: 'dummy',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    CLAUDE_CODE_MAX_RETRIES: '0',
    MOCK_KEY: 'dummy',
    OPENCODE_DISABLE_MODELS_FETCH: '1',
    GEMINI_API_KEY: 'dummy',
    GOOGLE_GEMINI_BASE_URL: url,
    TAKT_CLAUDE_CLI_PATH: program('claude'),
  };
}
