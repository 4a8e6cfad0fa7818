import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { nodeProgram } from '../../process/node-program';
import { platform } from '../../process/platform';
import { replaceFile } from '../replace-file';

// Other tools remember a launcher's path. What it starts moves with each update, so it is written again then.

/** For a front end that starts the CLI without a launcher. */
export { nodeProgram };

export const launcherFolder = (programs: string): string => join(programs, 'bin');

/** The argv by which another program starts `junro`. Not every client can start a `.cmd` file by itself. */
export const launcherCommand = (programs: string): string[] =>
  platform.hasCmdShims
    ? ['cmd', '/d', '/c', 'call', join(launcherFolder(programs), 'junro.cmd')]
    : [join(launcherFolder(programs), 'junro')];

/** They run the CLI on `runtime`, or on `node` while an editor's update has taken that away. */
export async function writeLaunchers(programs: string, runtime?: string): Promise<void> {
  const node = runtime ?? (await nodeProgram());
  const folder = launcherFolder(programs);
  await mkdir(folder, { recursive: true });
  await replaceFile(join(folder, 'junro'), shLauncher(node, join(programs, 'cli.js')), 0o755);
  if (platform.hasCmdShims) await replaceFile(join(folder, 'junro.cmd'), cmdLauncher(node));
}

function shLauncher(node: string, cli: string): string {
  const quoted = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;
  return [
    '#!/bin/sh',
    `runtime=${quoted(node)}`,
    '[ -x "$runtime" ] || runtime=node',
    `ELECTRON_RUN_AS_NODE=1 exec "$runtime" ${quoted(cli)} "$@"`,
    '',
  ].join('\n');
}

/** cmd reads this in the console's code page, so a user name outside ASCII is left to a variable. */
function cmdLauncher(node: string): string {
  const home = process.env.USERPROFILE;
  const escaped = (text: string): string => text.replaceAll('%', '%%');
  const path =
    home && node.startsWith(home) ? `%USERPROFILE%${escaped(node.slice(home.length))}` : escaped(node);
  return [
    '@echo off',
    'setlocal',
    'set ELECTRON_RUN_AS_NODE=1',
    `set "runtime=${path}"`,
    'if not exist "%runtime%" set runtime=node',
    '"%runtime%" "%~dp0..\\cli.js" %*',
    '',
  ].join('\r\n');
}
