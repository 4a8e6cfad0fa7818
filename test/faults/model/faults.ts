import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { DIST } from '../../integration/support/repo';

const KILLS = ['kill-before', 'kill-after', 'kill-midway'];
const FAILED_WRITES = ['git-dies', 'git-fails', 'disk-full'];
const CHECKOUTS = 'worktree checkout read-tree merge';
const WRITES = `${CHECKOUTS} add update-index write-tree commit-tree merge-tree update-ref symbolic-ref`;

/** For each command, `[weight, [git commands, about how many calls of them it makes]]`. */
const AIMS = {
  run: [
    [4, [WRITES, 24]],
    [2, ['update-ref', 5]],
    [1, [CHECKOUTS, 5]],
    [1, ['read-tree', 1]],
  ],
  train: [
    [3, ['update-ref', 1]],
    [1, [WRITES, 4]],
  ],
  apply: [
    [2, ['merge', 1]],
    [1, [WRITES, 5]],
  ],
  undo: [
    [1, ['update-ref', 1]],
    [1, [WRITES, 8]],
  ],
};

/** Chooses a fault for a command: see shim/git. With `limit`, Junro's own files cannot grow past that many blocks. */
export function chooseFault({ dice, env, steps, staged }, command) {
  // A limit cannot wait until a train has formed.
  if (command !== 'train' && dice.oneIn(8)) {
    const limit = 2 + dice.below(12);
    return { limit, env: {}, name: `files limited to ${limit} blocks`, struck: () => 'limit' };
  }
  const kind = dice.pick([...KILLS, ...FAILED_WRITES]);
  const [aim, calls] = dice.weighted(AIMS[command]);
  const [at, file] = [1 + dice.below(calls), staged(`fault-${steps.length}`)];
  return {
    name: `${kind} at call ${at} of ${aim === WRITES ? 'any write' : aim}`,
    env: {
      PATH: join(__dirname, 'shim') + delimiter + env.PATH,
      TEST_PID: String(process.pid),
      FAULT: kind,
      FAULT_AIM: aim,
      FAULT_AT: String(at),
      FAULT_FILE: file,
    },
    struck: () => existsSync(file) && `${kind} in ${readFileSync(file, 'utf8').split('\n')[0]}`,
  };
}

/** Runs the CLI under a fault, and says how it ended. */
export async function cliUnder({ repo, env }, fault, args) {
  const script = `${fault.limit ? `ulimit -S -f ${fault.limit};` : ''} exec "$@"`;
  const child = spawn('sh', ['-c', script, 'sh', process.execPath, join(DIST, 'cli.js'), ...args], {
    cwd: repo.root,
    env: { ...env, ...fault.env },
    stdio: 'ignore',
  });
  const [code, signal] = await once(child, 'exit');
  return signal ? 'killed' : `exit ${code}`;
}

export const wordStrike = (fault) => (fault?.struck() ? ` [struck: ${fault.struck()}]` : '');
