import { readdirSync, rmSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { expect } from 'vitest';
import { eventually } from '../support/repo';
import { isAlive, scenario } from '../support/scenario';

/** Puts `script` on PATH in place of the systems' programs for staying awake, and switches that on. */
function withInhibitor(
  repo,
  script = 'echo $$ >"$HOME/holding.signal"; while [ "$1" != sh ]; do shift; done; exec "$@"',
) {
  const bin = join(repo.stage, 'bin');
  for (const name of ['systemd-inhibit', 'caffeinate']) repo.program(join(bin, name), script);
  Object.assign(repo.env, { PATH: bin + delimiter + repo.env.PATH, JUNRO_STAY_AWAKE: undefined });
}

const inhibitor = (repo) => eventually(() => /\d+/.exec(repo.read(join(repo.stage, 'holding.signal')))[0]);
const ended = (pid) => eventually(async () => expect(await isAlive(pid)).toBe(false));
const findings = async (repo) => (await repo.junro('doctor', '--agent', 'test')).findings;

scenario(
  'the machine is held awake during a run, and let go when its runner is killed',
  { posix: true },
  async (repo) => {
    withInhibitor(repo);
    const id = await repo.add('Work', { does: 'signal("working"); await forever()' });
    const run = repo.cli(['run', '--agent', 'test']);
    await repo.signalled('working');
    const pid = await inhibitor(repo);
    expect(await isAlive(pid)).toBe(true);
    process.kill(repo.stored(id).holder.pid, 'SIGKILL');
    await Promise.all([ended(pid), run]);
  },
);

scenario(
  'a refusal to stay awake costs no card, is noted by Check Setup, and can be switched off',
  { posix: true },
  async (repo) => {
    withInhibitor(repo, 'echo >>"$HOME/asked"; echo Access denied >&2; exit 1');
    const id = await repo.add('Work');
    await repo.run();
    expect(repo.landings(id)).toBe(1);
    expect(await findings(repo)).toContainEqual({
      topic: 'Sleep',
      state: 'note',
      text: expect.stringContaining('Access denied'),
    });

    repo.configure({ stayAwake: false });
    rmSync(join(repo.stage, 'asked'));
    await repo.add('More');
    await repo.run();
    expect(repo.has(join(repo.stage, 'asked'))).toBe(false);
  },
);

scenario(
  "on macOS, from the Dock, a card lands with the shell's PATH and leaves no process",
  { posix: true },
  async (repo) => {
    withInhibitor(repo);
    const bin = join(repo.stage, 'bin');
    // Linux's ps differs only in how it is asked for the environment.
    if (process.platform === 'linux')
      repo.program(join(bin, 'ps'), '[ "$2" = -E ] && shift 3 && exec /bin/ps xeww "$@"; exec /bin/ps "$@"');
    repo.program(join(bin, 'shell'), `printf Welcome; PATH='${repo.env.PATH}' exec /bin/sh -c "$4"`);
    repo.program(join(bin, 'own-check'), 'true');
    repo.configure({ checks: { own: 'own-check' } });
    Object.assign(repo.env, {
      PATH: '/usr/bin:/bin:/usr/sbin:/sbin',
      SHELL: join(bin, 'shell'),
      NODE_OPTIONS: `--require "${join(__dirname, '../support/as-macos.cjs')}"`,
    });
    const id = await repo.add('Work', { does: 'leaveChild(); write("a.txt"); done("Wrote it.")' });
    await repo.run();
    expect([repo.landings(id), await isAlive(repo.childPid())]).toEqual([1, false]);
    await ended(await inhibitor(repo));
  },
);

scenario(
  'worktrees go to the home folder when they cannot go beside the repository, or where a setting says',
  async (repo) => {
    repo.write(`${repo.root}.worktrees`, 'A file is in the way.');
    const id = await repo.add('Work', {
      does: `if (attempt === 1) { write('half.txt'); signal('working'); await forever(); } done('Finished.')`,
    });
    const run = repo.cli(['run', '--agent', 'test']);
    await repo.signalled('working');
    const [{ cwd }] = repo.sessions(id);
    expect(dirname(dirname(cwd))).toBe(join(repo.stage, '.junro/worktrees'));

    // A running card keeps its place, for a process with another home too, and the project is found from inside.
    repo.configure({ worktreesFolder: '~/elsewhere' });
    const env = { JUNRO_HOME: join(repo.stage, 'other') };
    const { stdout } = await repo.cli(['doctor', '--agent', 'test'], { cwd, env });
    expect(stdout).toContain('Work starts from main');
    expect(repo.has(join(repo.stage, 'elsewhere'))).toBe(false);
    await repo.junro('stop');
    await run;

    await repo.junro('retry', id, '--agent', 'test');
    expect(dirname(dirname(repo.sessions(id)[1].cwd))).toBe(join(repo.stage, 'elsewhere'));
    expect(repo.landedFiles()).toContain('half.txt');
    expect(readdirSync(dirname(dirname(cwd))).filter((name) => name.endsWith('.worktrees'))).toEqual([]);
  },
);

scenario('a folder for worktrees that cannot serve is refused before any agent starts', async (repo) => {
  const id = await repo.add('Work');
  repo.configure({ worktreesFolder: 'inside' });
  expect(await repo.refusal('run', '--agent', 'test')).toContain('must be outside the repository');
  repo.configure({ worktreesFolder: '../.gitconfig/below' });
  expect(await repo.refusal('run', '--agent', 'test')).toContain('Name a writable folder');
  expect(repo.sessions(id)).toEqual([]);
});
