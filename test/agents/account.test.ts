import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { payerOf } from '../../src/agents/account';
import { newFolder } from '../../src/agents/fixtures/run';
import { capture } from '../../src/process/spawn';
import { agentOf, become, runDirectly } from './direct';
import { freshUser, program, writeFiles } from './machine';

/** Notes the credentials with which a model is asked, and refuses every request. */
async function listener() {
  const seen: string[] = [];
  const server = createServer(({ url, headers }, response) => {
    if (/messages|responses/.test(url)) seen.push(`${headers.authorization} ${headers['x-api-key']}`);
    response.writeHead(400).end('{}');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, credentials: () => [...new Set(seen)].join() };
}

const part = (data) => Buffer.from(JSON.stringify(data)).toString('base64url');
const claims = { exp: 4102444800, 'https://api.openai.com/auth': { chatgpt_plan_type: 'plus' } };
const TOKEN = `${part({ alg: 'none' })}.${part(claims)}.c2ln`;

const SUBSCRIBERS = {
  claude: {
    key: 'ANTHROPIC_API_KEY',
    argv: ['-p'],
    files: (url) => ({
      '.claude/settings.json': JSON.stringify({ env: { ANTHROPIC_BASE_URL: url } }),
      '.claude/.credentials.json': JSON.stringify({
        claudeAiOauth: { accessToken: TOKEN, expiresAt: 4102444800000, scopes: ['user:inference'] },
      }),
    }),
  },
  codex: {
    key: 'CODEX_API_KEY',
    argv: ['exec', '--skip-git-repo-check', '-'],
    files: (url) => ({
      '.codex/config.toml': `openai_base_url = "${url}/v1"\nchatgpt_base_url = "${url}"\n`,
      '.codex/auth.json': JSON.stringify({
        tokens: { id_token: TOKEN, access_token: TOKEN, refresh_token: 'dummy', account_id: 'dummy' },
        last_refresh: new Date().toISOString(),
      }),
    }),
  },
};

test.each(['claude', 'codex'] as const)(
  '%s by itself bills a key in the environment, and under Junro the subscription',
  async (name) => {
    const { key, argv, files } = SUBSCRIBERS[name];
    const user = freshUser(newFolder());
    const folder = newFolder();
    become({ ...user, [key]: 'dummy-key', OPENAI_API_KEY: 'other-key' });
    become({ CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1', CLAUDE_CODE_MAX_RETRIES: '0' });

    const alone = await listener();
    writeFiles(user.HOME, files(alone.url));
    await capture([program(name), ...argv], { cwd: folder, input: 'Hello' });
    expect(alone.credentials()).toContain('dummy-key');

    const under = await listener();
    writeFiles(user.HOME, files(under.url));
    expect(await payerOf(agentOf(name), folder)).toMatchObject({
      account: { kind: 'subscription' },
      withheld: true,
    });
    await runDirectly(name, { folder });
    expect(under.credentials()).toBe(`Bearer ${TOKEN} undefined`);
  },
);
