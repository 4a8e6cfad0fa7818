import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { farSideOf, HELLO, scripted } from '../support/engine';
import { eventually, makeRepo } from '../support/repo';
import { isAlive, scenario } from '../support/scenario';

const AT_WORK = `leaveChild(); write('a.txt'); signal('started'); await forever()`;
const FOREVER = 'setInterval(() => {}, 1000)';

async function expectNothingLeft(repo, far) {
  const pids = [repo.sessions('t1')[0].pid, repo.read('../child.pid'), far.pid()];
  await eventually(async () => {
    expect(await Promise.all(pids.map(isAlive))).toEqual([false, false, false]);
    expect(far.leftovers()).toEqual([]);
  });
}

scenario('Stop ends everything there, and the work comes back', async (repo) => {
  const far = farSideOf(repo);
  const stop = new AbortController();
  const running = far.session(AT_WORK, { signal: stop.signal });
  await repo.signalled('started');
  stop.abort();
  const { session, work } = await running;
  expect(session.ending).toBe('stopped');
  expect(repo.git('show', `${work}:a.txt`)).toBe('t1');
  await expectNothingLeft(repo, far);
});

for (const signal of ['SIGKILL', 'SIGTERM'])
  scenario(
    `after ${signal}, the work that had come is kept and nothing is left`,
    { posix: true },
    async (repo) => {
      const far = farSideOf(repo);
      const onWork = async (work) => {
        if (!repo.git('ls-tree', work, 'a.txt')) return;
        repo.git('tag', '--force', 'kept', work);
        // The look at the work has staged nothing.
        expect(repo.git('-C', repo.sessions('t1')[0].cwd, 'status', '--porcelain')).toBe('?? a.txt');
        process.kill(far.pid(), signal);
      };
      await expect(far.session(AT_WORK, { onWork })).rejects.toMatchObject({ problem: 'lost' });
      expect(repo.git('show', 'kept:a.txt')).toBe('t1');
      await expectNothingLeft(repo, far);
    },
  );

scenario(
  "the end of an engine's command spares the run's other processes, such as the git that takes in work",
  async (repo) => {
    const far = farSideOf(repo);
    const other = spawn(process.execPath, ['-e', 'process.stdin.resume()'], {
      env: { ...repo.env, JUNRO_TREE: far.tag },
    });
    repo.onFinished(() => other.kill());
    await far.check();
    expect(await isAlive(other.pid)).toBe(true);
  },
);

/** Stands between home and the far side, as ssh does. `then` runs once the agent has started. */
const relay = (far, then) => ({
  command: [
    process.execPath,
    '-e',
    `const [program, ...args] = ${JSON.stringify(far.command)};
     const far = child_process.spawn(program, args, { detached: true, env: { ...process.env, JUNRO_TREE: '' } });
     process.stdin.pipe(far.stdin);
     far.stdout.pipe(process.stdout);
     setInterval(() => { if (fs.existsSync('../started.signal')) { ${then} } }, 10)`,
  ],
});

scenario('a cut connection ends everything there', async (repo) => {
  const far = farSideOf(repo);
  const engine = relay(far, `process.stdout.write('{"type":"res'); process.exit(255)`);
  await expect(far.session(AT_WORK, { engine })).rejects.toMatchObject({
    problem: 'lost',
    detail: expect.stringContaining('[exit 255]'),
  });
  await expectNothingLeft(repo, far);
});

scenario('a reply that is not whole, sound and about this job is never a result', async (repo) => {
  const far = farSideOf(repo);
  const commit = repo.git('rev-parse', 'HEAD');
  const other = 'a'.repeat(40);
  const checked = {
    kind: 'checked',
    commit,
    checks: [{ name: 'test', passed: true }],
    failures: [],
    generated: [],
  };
  const result = (outcome) => ({ type: 'result', outcome });
  const problemOf = (job) => job.then(() => 'none').catch((error) => error.problem ?? error);
  const check = (lines, after?) => problemOf(far.check(scripted(lines, after)));
  expect(await check([HELLO, result(checked)])).toBe('none');
  expect(await check([result(checked)])).toBe('unreachable');
  expect(await check([HELLO])).toBe('lost');
  expect(await check([HELLO, 'rubbish', result(checked)])).toBe('garbled');
  expect(await check([HELLO], `process.stdout.write('x'.repeat(3e6)); process.stdin.resume()`)).toBe(
    'garbled',
  );
  expect(await check([HELLO, { type: 'log', entry: { type: 'end', outcome: 'landed' } }])).toBe('garbled');
  expect(await check([HELLO, ...Array(201).fill({ type: 'wait' }), result(checked)])).toBe('garbled');
  for (const wrong of [{ commit: other }, { checks: [] }, { generated: ['../x'] }])
    expect(await check([HELLO, result({ ...checked, ...wrong })])).toBe('garbled');
  await expect(far.check(scripted([{ ...HELLO, junro: '0.0.1' }], FOREVER))).rejects.toMatchObject({
    problem: 'version',
    detail: '0.0.1',
  });
  expect(await problemOf(far.check({ command: ['no-such-engine'] }))).toBe('unreachable');

  const git = (args, input) => execFileSync('git', args, { cwd: repo.root, env: repo.env, input });
  const text = (args, input) => git(args, input).toString().trim();
  const blob = repo.git('rev-parse', 'HEAD:check.js');
  const workWith = (name, parent = ['-p', commit], message = 'junro') => {
    const work = text(
      ['commit-tree', ...parent, text(['mktree'], `100644 blob ${blob}\t${name}\n`)],
      message,
    );
    const base64 = git(['pack-objects', '--revs', '--stdout', '-q'], `${work}\n^${commit}\n`).toString(
      'base64',
    );
    return [work, { type: 'data', base64 }, { type: 'work', commit: work }];
  };
  const session = (work, ...lines) => {
    const outcome = {
      kind: 'session',
      session: { ending: 'answered', answer: '', denied: [], usage: {} },
      work,
    };
    return problemOf(far.session('', { engine: scripted([HELLO, ...lines, result(outcome)]) }));
  };
  expect(await session(...workWith('fine.txt'))).toBe('none');
  expect(await session(other)).toBe('garbled');
  expect(await session(other, { type: 'work', commit: other })).toBe('garbled');
  expect(await session(...workWith('orphan.txt', []))).toBe('garbled');
  expect(await session(...workWith('wordy.txt', undefined, 'x'.repeat(2e5)))).toBe('garbled');
  for (const name of ['.git', '.GIT', '..']) expect(await session(...workWith(name))).toBe('garbled');
});

scenario('junro work says what it is for, and names another version', async (repo) => {
  for (const input of ['', 'hello\n', 'x'.repeat(2e6)]) {
    const { code, stdout, stderr } = await repo.cli(['work'], { input });
    expect([code, stdout, stderr]).toEqual([
      1,
      '',
      expect.stringContaining('takes a job from another Junro'),
    ]);
  }
  const { stderr } = await repo.cli(['work'], { input: '{"type":"open","junro":"0.0.1"}\n' });
  expect(stderr).toContain(`This is Junro ${HELLO.junro}, and the job is from Junro 0.0.1.`);
  expect(repo.has('../.junro/work')).toBe(false);
});

describe.sequential('silence', () => {
  test('home gives up on a far side that has answered, and never on one that is queued', async () => {
    vi.stubEnv('JUNRO_SILENCE_SECONDS', '0.06');
    onTestFinished(() => vi.unstubAllEnvs());
    const far = farSideOf(makeRepo());
    const late = `setTimeout(() => console.log('${JSON.stringify(HELLO)}'), 300); process.stdin.resume()`;
    await expect(far.check(scripted([], late))).rejects.toMatchObject({ problem: 'silent' });
    const refusing = { type: 'result', outcome: { kind: 'refused', detail: 'No.' } };
    const lines = JSON.stringify([HELLO, refusing].map((line) => JSON.stringify(line)).join('\n'));
    const queued = scripted([], `setTimeout(() => console.log(${lines}), 300)`);
    await expect(far.check(queued)).rejects.toMatchObject({ problem: 'refused' });
  });

  test('the far side gives up on a silent home', async () => {
    const repo = makeRepo();
    const far = farSideOf(repo);
    const child = spawn(far.command[0], far.command.slice(1), { stdio: ['pipe', 'ignore', 'pipe'] });
    const open = { project: 'shop', commit: 'a'.repeat(40), shallow: [], language: 'en', silenceMs: 300 };
    child.stdin.write(`${JSON.stringify({ ...HELLO, type: 'open', ...open })}\n`);
    const [[said], [code]] = await Promise.all([once(child.stderr, 'data'), once(child, 'exit')]);
    expect([code, String(said)]).toEqual([1, 'Nothing came for 0.3 seconds.\n']);
    expect(far.leftovers()).toEqual([]);
  });
});
