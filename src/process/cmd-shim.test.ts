import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { bypassShim } from './cmd-shim';
import { macos } from './platform/macos';
import { windows } from './platform/windows';

// The lines that matter, as npm writes them.
const nativeShim = 'CALL :find_dp0\r\n"%dp0%\\node_modules\\agent\\agent.exe"   %*\r\n';
const scriptShim = (program = 'node', flags = '') =>
  `  SET "_prog=${program}"\r\n)\r\n\r\nendLocal & goto #_undefined_# 2>NUL || title %COMSPEC% & "%_prog%" ${flags} "%dp0%\\node_modules\\@a\\agent\\cli.js" %*\r\n`;

let bin;
beforeEach(() => {
  bin = mkdtempSync(join(tmpdir(), 'junro shims '));
  vi.stubEnv('PATH', `"${bin}"`).stubEnv('PATHEXT', '.exe;.cmd');
  // npm also writes a script for sh, with no ending.
  for (const name of ['node.exe', 'agent']) writeFileSync(join(bin, name), '');
});
afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(bin, { recursive: true });
});

const ARGUMENT = '{"a": "b & c"}\n%PATH%';
function started(shim, system = windows) {
  writeFileSync(join(bin, 'agent.cmd'), shim);
  return bypassShim(['agent', ARGUMENT], tmpdir(), system);
}

test('what an npm shim names is started directly, with its arguments untouched', () => {
  expect(started(nativeShim)).toEqual([join(bin, 'node_modules/agent/agent.exe'), ARGUMENT]);
  expect(started(scriptShim())).toEqual([
    join(bin, 'node.exe'),
    join(bin, 'node_modules/@a/agent/cli.js'),
    ARGUMENT,
  ]);
});

test.each([
  ['has flags for Node', scriptShim('node', '--no-warnings')],
  ['sets a variable', `@SET MODE=1\r\n${scriptShim()}`],
  ['is for another interpreter', scriptShim('python')],
  ["is the person's own", '@echo off\r\nagent.exe --mine %*\r\n'],
])('a shim that %s is run itself', (_, shim) => {
  expect(started(shim)).toEqual([join(bin, 'agent.cmd'), ARGUMENT]);
});

test('other systems have no shims', () => {
  expect(started(nativeShim, macos)).toEqual(['agent', ARGUMENT]);
});
