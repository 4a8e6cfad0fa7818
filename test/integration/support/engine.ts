import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { version } from '../../../package.json';
import { contextFor } from '../../../src/app/checking/commands';
import { checkOnEngine } from '../../../src/app/engines/check';
import { sessionOnEngine } from '../../../src/app/engines/session';
import { openProject } from '../../../src/app/project';
import { DIST } from './repo';

export const HELLO = { type: 'hello', junro: version };

/** An engine that prints these lines, reads nothing, and then does `after`. */
export const scripted = (lines, after = '') => ({
  command: [
    process.execPath,
    '-e',
    `for (const line of ${JSON.stringify(lines)}) console.log(typeof line === 'string' ? line : JSON.stringify(line)); ${after}`,
  ],
});

/** Sends jobs from this process to a real `junro work`, whose HOME is a folder of its own. */
export function farSideOf(repo) {
  const home = join(repo.stage, 'far');
  const command = [process.execPath, join(__dirname, 'far.cjs'), home, join(DIST, 'cli.js')];
  const log = [];
  const tag = randomUUID();
  const context = async (signal) => ({
    ...(await contextFor(await openProject(repo.root, DIST), { signal, log: (entry) => log.push(entry) })),
    tag,
  });
  const head = () => repo.git('rev-parse', 'HEAD');
  const list = (folder) => (existsSync(folder) ? readdirSync(folder) : []);
  const caches = () => list(join(home, '.junro/work')).map((name) => join(home, '.junro/work', name));
  return {
    home,
    command,
    log,
    tag,
    caches,
    pid: () => Number(repo.read(join(home, 'pid'))),
    /** How many bytes each job was sent, in the order of their ends. */
    received: () => repo.read(join(home, 'received')).trim().split('\n').map(Number),
    /** The folders of jobs and their worktrees. */
    leftovers: () =>
      caches().flatMap((cache) => [
        ...list(join(cache, 'jobs')),
        ...list(join(cache, 'repository.worktrees')),
      ]),
    check: async ({ commit = head(), signal = undefined, ...engine } = {}) =>
      checkOnEngine(await context(signal), { name: 'far', command, ...engine }, commit),
    /** `does` is what the agent runs: see agent.cjs. */
    async session(does, { task = {}, engine = {}, signal = undefined, ...far } = {}) {
      repo.script('t1', does);
      return sessionOnEngine(
        await context(signal),
        { name: 'far', command, ...engine },
        {
          agent: 'test',
          commit: head(),
          onEvent: (event) => log.push(event),
          task: {
            ...{
              brief: 'Do it.',
              briefFile: '',
              folder: '',
              scratch: repo.stage,
              edits: true,
              allowedCommands: [],
            },
            ...{ env: { JUNRO_CARD: 't1', JUNRO_ROLE: 'author' }, timeLimitMs: 60_000, ...task },
          },
          ...far,
        },
      );
    },
  };
}
