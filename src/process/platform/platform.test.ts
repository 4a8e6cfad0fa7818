import { expect, test } from 'vitest';
import { whenFree } from '../busy-files';
import { linux } from './linux';
import { macos } from './macos';
import { windows } from './windows';

test.each([
  [macos, 'Ss   Tue Dec  1 09:05:07 2026    \n', 'Tue Dec  1 09:05:07 2026'],
  [macos, ' R+   Tue Dec 29 23:40:42 2026\n', 'Tue Dec 29 23:40:42 2026'],
  [macos, 'Z+   Tue Dec 29 23:40:42 2026\n', undefined],
  [windows, '134116836421234567\r\n', '134116836421234567'],
  [windows, 'You cannot call a method on a null-valued expression.\r\n', undefined],
])('a start time is read from the answer of a living process only: %#', (system, stdout, started) => {
  expect(system.processes.startTime(7).read(stdout)).toBe(started);
});

test("on macOS a run's processes are told from those of a run whose tag begins alike", () => {
  const listing = [
    '  501 node server.js JUNRO_TREE=S-1-ab PATH=/usr/bin',
    '  502 node server.js JUNRO_TREE=S-1-abc PATH=/usr/bin',
    '12003 sleep 100 HOME=/Users/a b JUNRO_TREE=S-1-ab',
    '  504 sleep 100 OLD_JUNRO_TREE=S-1-ab',
  ].join('\n');
  expect(macos.processes.withVariable('JUNRO_TREE=S-1-ab').read(listing)).toEqual([501, 12003]);
});

test('GNOME is asked too, where it is the desktop', () => {
  const programs = (env) => linux.awakeCommands(env).map(([program]) => program);
  expect(programs({ XDG_CURRENT_DESKTOP: 'KDE' })).toEqual(['systemd-inhibit']);
  expect(programs({ XDG_CURRENT_DESKTOP: 'ubuntu:GNOME' })).toEqual([
    'systemd-inhibit',
    'gnome-session-inhibit',
  ]);
});

test("Windows' script for staying awake holds nothing that cmd would act on", () => {
  expect(windows.awakeCommands({})[0].join(' ')).not.toMatch(/[&|<>^%\n]/);
});

test.each([
  ['npm test', 'npm test'],
  ['npm run lint\r\n\r\n  npm test\n', 'npm run lint && npm test'],
  ['npm run lint &&\n  npm test', 'npm run lint && npm test'],
])('cmd is given every line of %j', (command, line) => {
  expect(windows.shellCommand(command)).toBe(line);
});

test("a Windows path is spelt as Claude Code's rules want it", () => {
  expect(windows.posixPath('C:\\Users\\太郎 Y\\brief.md')).toBe('/c/Users/太郎 Y/brief.md');
});

test.each([
  [windows, 'EPERM', 'done'],
  [windows, 'ENOENT', 'ENOENT'],
  [linux, 'EPERM', 'EPERM'],
])('only a file that Windows has open is waited for: %#', async (system, code, result) => {
  let refusals = 2;
  const step = async () => (refusals-- > 0 ? Promise.reject({ code }) : 'done');
  expect(await whenFree(step, system).catch((error) => error.code)).toBe(result);
});
