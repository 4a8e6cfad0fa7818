import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { format } from 'node:util';
import { runTests } from '@vscode/test-electron';
import { build } from 'esbuild';
import { createSample } from '../demo/sample';
import { PROJECT_ROOT } from '../programs';
import { launchBrowser } from './browser';
import { hasDisplay } from './display';
import { isolatedEnvironment } from './environment';
import { profileOptions, writeUserSettings } from './profile';
import { startCodeServer } from './server';

/** Inside the extension's folder, so that the suite is given the extension's own `vscode`. */
const SUITE = join(PROJECT_ROOT, '.vscode-test', 'host-suite.cjs');
const TIME_LIMIT_MS = 300_000;
/** All that a desktop editor needs of this session in order to show a window. */
const DESKTOP_VARIABLES =
  /^(DISPLAY|WAYLAND_DISPLAY|XAUTHORITY|XDG_RUNTIME_DIR|TMPDIR|TE?MP|SystemRoot|SystemDrive|windir|ComSpec|PATHEXT)$/i;

async function inDesktop(workspace: string): Promise<void> {
  // A short name: the editor puts a socket in its profile, and macOS limits a socket's path to 103 bytes.
  const root = await realpath(await mkdtemp(join(tmpdir(), 'junro-')));
  try {
    const profile = join(root, 'profile');
    await writeUserSettings(profile);
    const env = await isolatedEnvironment(root);
    const removed = Object.keys(process.env).filter((name) => !DESKTOP_VARIABLES.test(name));
    await runTests({
      extensionDevelopmentPath: PROJECT_ROOT,
      extensionTestsPath: SUITE,
      launchArgs: [workspace, ...profileOptions(profile), '--use-inmemory-secretstorage'],
      extensionTestsEnv: {
        ...Object.fromEntries(removed.map((name) => [name, undefined])),
        ...env,
        USERPROFILE: env.HOME,
      },
    });
  } finally {
    await rm(root, { recursive: true, force: true, maxRetries: 5 });
  }
}

async function inCodeServer(workspace: string): Promise<void> {
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage({ permissions: ['clipboard-read', 'clipboard-write'] });
    // The workbench calls these two when it runs a suite in a browser.
    let exit: (code: number) => void;
    const exited = new Promise<number>((resolve) => (exit = resolve));
    await page.exposeFunction('codeAutomationExit', (code: number) => exit(code));
    const log: string[] = [];
    await page.exposeFunction('codeAutomationLog', (_level: string, parts: unknown[]) => {
      // The workbench's own chatter is worth reading only after a failure.
      const line = format(...parts);
      if (/^[✓✗]/.test(line)) console.log(line);
      else log.push(line);
    });

    const server = await startCodeServer({});
    try {
      const url = server.urlOf(workspace, {
        extensionDevelopmentPath: PROJECT_ROOT,
        extensionTestsPath: SUITE,
      });
      await page.goto(url, { waitUntil: 'commit' });
      const code = await Promise.race([exited, sleep(TIME_LIMIT_MS, undefined, { ref: false })]);
      if (code === 0) return;
      const ending = code === undefined ? 'did not finish in time' : 'failed';
      throw new Error(`The editor's log:\n${log.join('\n')}\n\nThe in-host suite ${ending}.`);
    } finally {
      await server.stop();
    }
  } finally {
    await browser.close();
  }
}

async function main(): Promise<void> {
  const editor = process.env.JUNRO_EDITOR ?? (hasDisplay() ? 'desktop' : 'code-server');
  const launch = { desktop: inDesktop, 'code-server': inCodeServer }[editor];
  if (!launch) throw new Error(`JUNRO_EDITOR is ${editor}. It must be desktop or code-server.`);

  const entryPoints = [join(PROJECT_ROOT, 'test', 'host', 'suite.ts')];
  await build({
    entryPoints,
    outfile: SUITE,
    bundle: true,
    platform: 'node',
    mainFields: ['module', 'main'],
    external: ['vscode'],
  });
  const sample = await createSample();
  try {
    await launch(sample.folder);
  } finally {
    await sample.remove();
  }
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
