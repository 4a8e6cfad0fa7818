import { delimiter, join } from 'node:path';
import { expect } from 'vitest';
import { findProgram } from '../../../src/process/find-program';
import { eventually } from '../support/repo';
import { gate, isAlive, scenario } from '../support/scenario';

const GATED = { posix: true, config: { setup: gate('setup'), checks: { test: gate('check') } } };
const WAITS = `write('draft.txt'); signal('working'); await signalled('go')`;

/** Puts a gate on each side of every git command whose arguments match the shell pattern. */
async function gateGit(repo, pattern) {
  const git = `"${await findProgram('git', '.')}" "$@"`;
  const gated = `${gate('before')}; ${git}; code=$?; ${gate('after')}; exit $code`;
  repo.program(join(repo.stage, 'bin/git'), `case "$*" in ${pattern}) ${gated};; esac\nexec ${git}`);
  repo.env.PATH = join(repo.stage, 'bin') + delimiter + repo.env.PATH;
}

async function killRunner(repo, id, signal = 'SIGKILL') {
  const { pid } = repo.stored(id).holder;
  process.kill(pid, signal);
  await eventually(async () => expect(await isAlive(pid)).toBe(false));
}

const LANDING = '*update-ref*junro/landed*';
const STEPS = [
  { step: 'while its worktree is made', at: 'after', git: '*"worktree add"*', worked: false },
  { step: 'in set-up', at: 'setup', worked: false },
  { step: 'in the agent', at: 'agent' },
  { step: 'in a commit hook', at: 'hook' },
  { step: 'in a check', at: 'check' },
  { step: 'just before it lands', at: 'before', git: LANDING },
];

for (const { step, at, git, worked = true } of STEPS) {
  scenario(
    `a runner killed ${step} leaves no process and no running card, and a retry lands once`,
    GATED,
    async (repo) => {
      const id = await repo.add('Add a file', {
        does: `write('take' + attempt + '.txt'); require('child_process').execSync(${JSON.stringify(gate('agent'))})`,
      });
      repo.git('branch', 'junro/landed');
      repo.hook('pre-commit', gate('hook'));
      if (git) await gateGit(repo, git);
      repo.hold(at);
      await repo.run('--detach');
      await repo.reached(at);
      await killRunner(repo, id);

      expect(await repo.show(id)).toMatchObject({
        group: 'attention',
        nextAction: 'retry',
        runs: [{ outcome: 'interrupted', cause: { kind: 'runner-died' } }],
      });
      expect(await isAlive(repo.visits(at)[0].pid)).toBe(false);
      expect(repo.landings(id)).toBe(0);

      repo.release(at);
      expect((await repo.junro('retry', id)).landed).toEqual([id]);
      expect(repo.landings(id)).toBe(1);
      expect(repo.git('diff', '--name-only', 'main', 'junro/landed')).toBe(
        worked ? 'take1.txt\ntake2.txt' : 'take1.txt',
      );
      expect([repo.cardBranches(), repo.has(`${repo.root}.worktrees`)]).toEqual(['', false]);
    },
  );
}

scenario(
  'a runner killed between landing and marking done has landed once, and autopilot goes on',
  GATED,
  async (repo) => {
    const id = await repo.add('First');
    const next = await repo.add('Next', { after: [id] });
    repo.git('branch', 'junro/landed');
    await gateGit(repo, LANDING);
    repo.hold('after');
    const running = repo.run('--auto');
    await repo.reached('after');
    await killRunner(repo, id);
    repo.release('after');

    expect((await running).landed).toEqual([id, next]);
    expect([id, next].map(repo.landings)).toEqual([1, 1]);
    expect(repo.sessions(id)).toHaveLength(1);
    expect(repo.cardBranches()).toBe('');
  },
);

scenario('a runner killed in the middle of a merge loses neither side', GATED, async (repo) => {
  const id = await repo.add('Slow', { does: WAITS });
  const quick = await repo.add('Quick', { does: `await signalled('working'); write('quick.txt')` });
  await gateGit(repo, '*merge-tree*');
  repo.hold('after');
  await repo.run('--detach');
  await repo.ended(quick);
  repo.signal('go');
  await repo.reached('after');
  await killRunner(repo, id);
  repo.release('after');

  await repo.junro('retry', id);
  expect(repo.git('log', '--format=%s', '--name-only', 'main..junro/landed').split(/\n+/)).toEqual([
    'Slow',
    'draft.txt',
    'Quick',
    'quick.txt',
  ]);
});

scenario('the landing turn of a killed runner passes to the card that waits for it', GATED, async (repo) => {
  const first = await repo.add('First');
  const second = await repo.add('Second', { does: WAITS });
  repo.git('branch', 'junro/landed');
  await gateGit(repo, LANDING);
  repo.hold('before');
  await repo.run('--detach');
  await repo.reached('before');
  repo.signal('go');
  await eventually(() => expect(repo.stored(second).step).toBe('queued'));
  await killRunner(repo, first);
  await repo.ended(first);
  repo.release('before');

  await repo.ended(second);
  expect([first, second].map(repo.landings)).toEqual([0, 1]);
});

scenario('a suspended run is not taken for dead, however old it looks', { posix: true }, async (repo) => {
  const id = await repo.add('Sleeper', { does: WAITS });
  await repo.run('--detach');
  await repo.signalled('working');
  const board = repo.board();
  const [run] = board.cards[0].runs;
  process.kill(run.holder.pid, 'SIGSTOP');
  run.startedAt -= 12 * 3600_000;
  repo.write(repo.boardFile, JSON.stringify(board));
  const { group } = await repo.show(id).finally(() => process.kill(run.holder.pid, 'SIGCONT'));
  expect(group).toBe('running');

  repo.signal('go');
  await repo.ended(id);
  expect(repo.landings(id)).toBe(1);
});

scenario('a reused pid is not taken for the runner, and its new owner is left alone', async (repo) => {
  const id = await repo.add('Unlucky', { does: WAITS });
  await repo.run('--detach');
  await repo.signalled('working');
  await killRunner(repo, id);
  const board = repo.board();
  const [run] = board.cards[0].runs;
  run.holder.pid = process.pid;
  repo.write(repo.boardFile, JSON.stringify(board));
  repo.write(join('.git/junro/runs', run.id, 'child.json'), '\0\0\0');

  expect(await repo.lastRun(id)).toMatchObject({ outcome: 'interrupted', cause: { kind: 'runner-died' } });
});

scenario('a shutdown is not blamed on the person, and starts nothing more', { posix: true }, async (repo) => {
  const id = await repo.add('First', { does: WAITS });
  const next = await repo.add('Next');
  await repo.run('--auto', '--parallel', '1', '--detach');
  await repo.signalled('working');
  await killRunner(repo, id, 'SIGTERM');

  expect(repo.stored(id)).toMatchObject({ outcome: 'interrupted', cause: { kind: 'runner-died' } });
  expect(repo.card(next).runs).toEqual([]);
});

scenario('Stop ends a runner that does not answer', { posix: true }, async (repo) => {
  const id = await repo.add('Frozen', { does: WAITS });
  await repo.run('--detach');
  await repo.signalled('working');
  const { pid } = repo.stored(id).holder;
  process.kill(pid, 'SIGSTOP');
  expect((await repo.junro('stop', id.toUpperCase(), `#${id}`)).stopped).toEqual([id]);

  expect(repo.stored(id)).toMatchObject({ outcome: 'interrupted', cause: { kind: 'stopped' } });
  expect([await isAlive(pid), await isAlive(repo.sessions(id)[0].pid)]).toEqual([false, false]);
});

scenario("a killed research run's throw-away worktree is cleared by the next run", async (repo) => {
  const id = await repo.add('Look', { workflow: 'research', does: WAITS });
  await repo.run('--detach');
  await repo.signalled('working');
  await killRunner(repo, id);
  expect(repo.has(repo.sessions(id)[0].cwd)).toBe(true);

  await repo.run();
  expect(repo.has(`${repo.root}.worktrees`)).toBe(false);
  expect(repo.git('worktree', 'list').split('\n')).toHaveLength(1);
});
