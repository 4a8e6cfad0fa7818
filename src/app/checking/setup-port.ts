import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { untrackedEntries, walk } from '../../git/untracked';
import { gitDirOf } from '../../git/worktrees';
import { readIfPresent } from '../../store/read';
import { inBatches } from '../in-batches';
import type { CommandContext } from './commands';
import { PORT_VARIABLE } from './environment';
import { PORTS_EACH } from './ports';

// A set-up may write its port into a file such as `.env`. What it made is then good for that port only.

const LARGEST_SETTINGS_BYTES = 1e6;

const noteOf = async (folder: string): Promise<string> =>
  join((await gitDirOf(folder)) ?? folder, 'junro-port');

/** Call it after the set-up has run in `folder`. Returns the port that the result is tied to, if any. */
export async function notePort(
  { config, port }: CommandContext,
  folder: string,
): Promise<number | undefined> {
  const isTied = port && (config.setup?.includes(PORT_VARIABLE) || (await namesPorts(folder, port)));
  const note = await noteOf(folder);
  await (isTied ? writeFile(note, String(port)) : rm(note, { force: true }));
  return isTied ? port : undefined;
}

export async function isSetUpForOtherPort({ port }: CommandContext, folder: string): Promise<boolean> {
  const noted = await readIfPresent(await noteOf(folder));
  return !!noted && Number(noted) !== port;
}

/** Installed packages are left out, because nearly every number is somewhere in them. */
async function namesPorts(folder: string, first: number): Promise<boolean> {
  const ports = Array.from({ length: PORTS_EACH }, (_, index) => first + index);
  const pattern = new RegExp(`(?<!\\d)(${ports.join('|')})(?!\\d)`);
  const files = (await walk(folder, await untrackedEntries(folder), false)).filter(
    ({ path, stats }) =>
      stats.isFile() && stats.size <= LARGEST_SETTINGS_BYTES && !path.includes('node_modules/'),
  );
  const found = await inBatches(files, async ({ path }) =>
    pattern.test(await readFile(join(folder, path), 'latin1').catch(() => '')),
  );
  return found.includes(true);
}
