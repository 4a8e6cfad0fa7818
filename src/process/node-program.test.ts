import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { nodeOnPath, nodeProgram } from './node-program';
import { macos } from './platform/macos';
import { windows } from './platform/windows';
import { capture } from './spawn';

/** Leaves on PATH only a `node` that starts the real one as a child, after `first` has run in it. */
function shim(first = '') {
  const folder = mkdtempSync(join(tmpdir(), 'junro-shim-'));
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true });
  });
  const preload = join(folder, 'first.cjs');
  writeFileSync(preload, first);
  const real = `"${process.execPath}" -r "${preload}"`;
  writeFileSync(join(folder, 'node'), `#!/bin/sh\necho Fetching Node\n${real} "$@"\nexit $?\n`, {
    mode: 0o755,
  });
  writeFileSync(join(folder, 'node.cmd'), `@${real} %*\r\n`);
  vi.stubEnv('PATH', folder);
}

const parentOf = async (program) =>
  Number((await capture([program, '-p', 'process.ppid'], {})).stdout.trim().split('\n').at(-1));

test('behind a shim, the process that is started is Node itself', async () => {
  shim();
  expect(await parentOf('node')).not.toBe(process.pid);
  expect(await parentOf(await nodeProgram(windows))).toBe(process.pid);
});

test.each([
  ['22.1.0', windows, '/managed/node'],
  ['20.2.0', windows, process.execPath],
  ['22.1.0', macos, process.execPath],
])(
  'with Node %s on PATH, only Windows uses it, if it is new enough: %#',
  async (version, platform, expected) => {
    shim(`process.execPath = '/managed/node';
    Object.defineProperty(process.versions, 'node', { value: '${version}' });`);
    expect(await nodeOnPath()).toEqual({ program: '/managed/node', version });
    expect(await nodeProgram(platform)).toBe(expected);
  },
);

test('a shim that has no Node to start is passed over', async () => {
  shim('process.exit(126)');
  expect(await nodeProgram(windows)).toBe(process.execPath);
});
