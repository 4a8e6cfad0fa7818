import { existsSync, mkdirSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { homedir, networkInterfaces } from 'node:os';
import { delimiter, join } from 'node:path';
import { makeRepository } from './repository';
import { serve, TOKEN } from './server';

export const HOST = 'github.example.test';
const GH = process.env.JUNRO_TEST_GH ?? join(homedir(), '.cache/junro/gh/bin/gh');

/** Starts a stand-in for a GitHub Enterprise host, and changes `env` so that gh and git reach it. */
export async function startGitHub(stage, env, onFinished) {
  if (
    Object.values(networkInterfaces())
      .flat()
      .some(({ internal }) => !internal)
  )
    throw new Error('These tests must have no network. Use npm run test:shipping.');
  const [bin, config, folder, socket] = ['bin', 'gh', 'github', 'github.sock'].map((name) =>
    join(stage, name),
  );
  for (const each of [bin, config]) mkdirSync(each, { recursive: true });
  symlinkSync(realpathSync(GH), join(bin, 'gh'));
  symlinkSync(join(__dirname, 'ssh'), join(bin, 'ssh'));
  writeFileSync(join(config, 'config.yml'), `version: "1"\nhttp_unix_socket: ${socket}\n`);
  Object.assign(env, {
    PATH: bin + delimiter + env.PATH,
    GH_CONFIG_DIR: config,
    GH_HOST: HOST,
    GH_TELEMETRY: '0',
    // Without a token, gh would look in this machine's keyring.
    DBUS_SESSION_BUS_ADDRESS: `unix:path=${join(stage, 'no-bus')}`,
    STAND_IN_REPOSITORIES: folder,
  });
  const signIn = () =>
    writeFileSync(join(config, 'hosts.yml'), `${HOST}:\n  user: me\n  oauth_token: ${TOKEN}\n`);
  signIn();

  const repositories = [];
  const github = {
    host: HOST,
    /** The login of the person who is signed in. */
    user: 'me',
    folder,
    env,
    /** No page is longer, whatever is asked for. */
    pageSize: 2,
    /** Each `{ method, path, query, body }`, in order. */
    requests: [],
    /** Requests and replies that GitHub's schemas do not allow. Any that is left fails the test. */
    mistakes: [],
    repositories,
    /** Texts on other hosts that a reply has redirected to, by URL. */
    downloads: {},
    routes: {},
    resolvers: {},

    addRepository(owner, name) {
      repositories.push(makeRepository(github, owner, name));
      return repositories.at(-1);
    },
    find: (owner, name) =>
      repositories.find(
        (each) => `${each.owner}/${each.name}`.toLowerCase() === `${owner}/${name}`.toLowerCase(),
      ),

    troubleFor: () => undefined,
    /**
     * Until `recover`, the requests that `when` picks meet this trouble: one in trouble.ts, `offline`, or `lost-reply`,
     * in which the request takes effect.
     */
    trouble(kind, when = () => true) {
      if (kind === 'signed-out') writeFileSync(join(config, 'hosts.yml'), '');
      github.troubleFor = (request) => (when(request) ? kind : undefined);
    },
    recover() {
      signIn();
      github.troubleFor = () => undefined;
    },

    /** A gh of the machine's own must not be found instead, so its folder leaves the PATH. */
    uninstallGh() {
      rmSync(join(bin, 'gh'));
      const folders = env.PATH.split(delimiter);
      for (const program of ['git', 'node', 'sh'])
        symlinkSync(folders.map((each) => join(each, program)).find(existsSync), join(bin, program));
      env.PATH = folders.filter((each) => !existsSync(join(each, 'gh'))).join(delimiter);
    },
  };

  const server = await serve(github, socket);
  onFinished(() => {
    server.close();
    if (github.mistakes.length > 0) throw new Error(github.mistakes.join('\n'));
  });
  return github;
}
