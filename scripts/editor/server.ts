import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { endTree, TREE_VARIABLE } from '../../src/process/tree';
import { runQuietly } from '../programs';
import { isolatedEnvironment, type IsolatedEnvironment } from './environment';
import { installEmptyLanguagePack } from './language-pack';
import { obtainCodeServer } from './obtain';
import { profileOptions, writeRemoteSettings, writeUserSettings, type Settings } from './profile';

export interface ServerOptions {
  vsix?: string;
  settings?: Settings;
  language?: 'en' | 'ja';
  /** Added to the isolated variables. */
  env?: Record<string, string>;
  /** Folders start untrusted, as they do for a user. Otherwise all are trusted. */
  workspaceTrust?: boolean;
}

export interface CodeServer {
  origin: string;
  /** The user data folder: settings, logs and each extension's storage. */
  profile: string;
  /** What the editor sees. `PATH` is one folder, so a program that is put there is found. */
  env: IsolatedEnvironment;
  /**
   * The address of a window on a folder or a `.code-workspace` file; without one, of an empty window.
   * `paths` are the workbench's start-up options that name a file, such as `openFile`.
   */
  urlOf(path?: string, paths?: Record<string, string>): string;
  /** Ends the editor and what it started, and removes its profile. */
  stop(): Promise<void>;
}

export async function startCodeServer(options: ServerOptions): Promise<CodeServer> {
  const { vsix, language = 'en' } = options;
  const program = await obtainCodeServer();
  const root = await realpath(await mkdtemp(join(tmpdir(), 'junro-editor-')));
  const profile = join(root, 'profile');
  // conda's launcher takes `node` from PATH, and only works with the one installed beside it.
  const ownNode = join(dirname(program), 'node');
  const env = {
    ...(await isolatedEnvironment(root, existsSync(ownNode) ? ownNode : undefined)),
    ...options.env,
  };

  await writeUserSettings(profile, options.settings);
  await writeRemoteSettings(profile, {});
  if (vsix) await runQuietly(program, [...profileOptions(profile), '--install-extension', vsix], { env });
  // Installing an extension rewrites the list of packs, so this comes after.
  if (language !== 'en') await installEmptyLanguagePack(profile, language);

  const args = [
    ...profileOptions(profile),
    ...['--bind-addr', '127.0.0.1:0', '--auth', 'none', '--locale', language],
    ...['--disable-telemetry', '--disable-update-check', '--disable-proxy', '--ignore-last-opened'],
    ...(options.workspaceTrust ? [] : ['--disable-workspace-trust']),
  ];
  const child = spawn(program, args, { cwd: root, env: { ...env, [TREE_VARIABLE]: root }, detached: true });
  // In a group of its own, the editor would outlive a caller that crashed.
  const abandon = (): void => {
    if (child.pid && child.exitCode === null) process.kill(-child.pid, 'SIGKILL');
  };
  process.once('exit', abandon);
  const stop = async (): Promise<void> => {
    process.off('exit', abandon);
    await endTree(root, child.pid);
    await rm(root, { recursive: true, force: true, maxRetries: 5 });
  };

  try {
    const origin = await listening(child);
    return { origin, profile, env, stop, urlOf: (path, paths) => windowUrl(origin, path, paths) };
  } catch (error) {
    await stop();
    throw error;
  }
}

function windowUrl(origin: string, path?: string, paths: Record<string, string> = {}): string {
  const url = new URL(origin);
  if (path) url.searchParams.set(path.endsWith('.code-workspace') ? 'workspace' : 'folder', path);
  else url.searchParams.set('ew', 'true');
  const payload = Object.entries(paths).map(([name, file]) => [
    name,
    `vscode-remote://${url.host}${encodeURI(file)}`,
  ]);
  if (payload.length > 0) url.searchParams.set('payload', JSON.stringify(payload));
  return url.href;
}

/** The system picks the port, so two editors never race for one. */
function listening(child: ChildProcessWithoutNullStreams): Promise<string> {
  return new Promise((resolve, reject) => {
    let output = '';
    const read = (chunk: string): void => {
      output += chunk;
      const origin = /listening on (http:\/\/127\.0\.0\.1:\d+)\//.exec(output)?.[1];
      if (origin) resolve(origin);
    };
    child.stdout.setEncoding('utf8').on('data', read);
    child.stderr.setEncoding('utf8').on('data', read);
    child.once('error', reject);
    child.once('close', () => reject(new Error(`code-server ended before it was ready:\n${output}`)));
  });
}
