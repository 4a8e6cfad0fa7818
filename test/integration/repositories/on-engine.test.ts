import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { eventually } from '../support/repo';
import { gate, isAlive, scenario } from '../support/scenario';

const ENGINE = join(__dirname, '../support/engine.cjs');

/** Gates that are passed on the engine are named `far/…`. */
function addEngine(repo, config = {}, slots = 2) {
  const engines = { box: { command: [process.execPath, ENGINE, repo.stage], slots } };
  repo.configure({ engines, checks: { test: `${gate('check')} && node check.js` }, ...config });
  repo.git('commit', '-am', 'Add an engine');
}
const onBox = (repo, ...args) => repo.run('--on', 'box', ...args);
const cut = (repo) => process.kill(repo.visits('engine').at(-1).pid, 'SIGKILL');
const inWorktree = (repo, id, file) => join(repo.worktree(id), file);

scenario('set-up, agents and checks run on the engine, and a conflict goes back there', async (repo) => {
  addEngine(repo, { setup: gate('setup'), reviewer: 'test' });
  const ids = [await repo.add('One'), await repo.add('Two')];
  const does = `if (attempt === 1) {
      signal(card); await signalled('${ids[0]}'); await signalled('${ids[1]}');
      write('same.txt'); write('logo.bin', '\\0' + card);
    } else {
      write('same.txt', /^<{7}/m.test(fs.readFileSync('same.txt', 'utf8')) ? 'both' : 'BAD');
      fs.rmSync('logo.bin.junro-landed');
    }`;
  for (const id of ids) repo.script(id, does);
  const asked = await repo.add('Why', {
    workflow: 'research',
    after: ids,
    does: `say(fs.readFileSync('same.txt', 'utf8'))`,
  });
  await onBox(repo, '--auto');

  expect(repo.landed('same.txt')).toBe('both');
  expect(repo.stored(asked)).toMatchObject({ outcome: 'reported', summary: 'both', engine: 'box' });
  expect(repo.board().autopilot.choices).toMatchObject({ engine: 'box', parallel: 2 });
  expect([repo.visits('setup'), repo.visits('check')]).toEqual([[], []]);
  expect(repo.visits('far/setup')).not.toEqual([]);
  for (const { cwd } of ids.flatMap((id) => [...repo.sessions(id), ...repo.reviews(id)]))
    expect(cwd).not.toContain(repo.root);
  expect((await repo.cli(['show', ids[0]])).stdout).toMatch(/test on the engine box[^]*Ran on box/);
});

scenario('what cannot work is refused before a card is claimed', async (repo) => {
  repo.configure({ engines: { box: { command: ['no-such-ssh'] } } });
  const id = await repo.add('One');
  expect(await repo.refusal('run', '--on', 'bxo')).toContain('There is no engine "bxo". Choose one of: box');
  expect(await repo.refusal('run', '--auto', '--on', 'box')).toContain('"no-such-ssh", which was not found');
  expect(repo.card(id).runs).toEqual([]);
});

scenario('an engine that is down or has another version stops dispatch, and says why', async (repo) => {
  addEngine(repo, { agents: { far: { command: ['only-on-the-engine'] } } });
  const id = await repo.add('One');
  const run = async (...args) => (await repo.cli(['run', '--agent', 'far', '--on', 'box', ...args])).stderr;
  repo.write(join(repo.stage, 'engine.down'), '');
  expect(await run()).toMatch(/No route to host[^]*junro run --on box/);
  rmSync(join(repo.stage, 'engine.down'));
  repo.write(join(repo.stage, 'engine.old'), '');
  expect(await run('--auto')).toContain('The engine box has Junro 0.0.1');
  expect(repo.visits('engine')).toHaveLength(2);
  expect(repo.card(id).status).toBe('open');
});

scenario("Stop brings the work back beside the person's edit, and a retry at home sets up", async (repo) => {
  addEngine(repo, { setup: gate('setup') });
  const id = await repo.add('One', {
    does: `if (attempt === 1) { write('far.txt'); signal('wrote'); await forever(); } say('Done.')`,
  });
  repo.hold('engine');
  await onBox(repo, '--detach');
  await eventually(() => expect(repo.stored(id).awaitsEngine).toBe(true));
  expect((await repo.cli(['list'])).stdout).toContain('waiting in the queue of box');
  repo.write(inWorktree(repo, id, 'mine.txt'), 'mine');
  repo.release('engine');
  await repo.signalled('wrote');
  await repo.junro('stop', id);
  expect(repo.stored(id).cause.kind).toBe('stopped');
  expect(repo.has(inWorktree(repo, id, 'far.txt'))).toBe(true);

  await repo.junro('retry', id);
  expect(repo.landedFiles()).toEqual(expect.arrayContaining(['far.txt', 'mine.txt']));
  expect(repo.visits('setup')[0].cwd).toBe(repo.worktree(id));
});

scenario("work that comes back does not overwrite the person's edit of the same file", async (repo) => {
  addEngine(repo);
  const id = await repo.add('One', { does: `write('a.txt', 'far'); signal('wrote'); await forever()` });
  repo.hold('engine');
  await onBox(repo, '--detach');
  await repo.reached('engine');
  repo.write(inWorktree(repo, id, 'a.txt'), 'mine');
  repo.release('engine');
  await repo.signalled('wrote');
  await repo.junro('stop', id);
  expect(repo.read(inWorktree(repo, id, 'a.txt'))).toMatch(/^<{7}.*\nfar\n={7}\nmine\n>{7}/);
});

scenario('autopilot goes on after a cut in the checks, with no new author', { posix: true }, async (repo) => {
  addEngine(repo);
  const id = await repo.add('One');
  repo.hold('far/check');
  await onBox(repo, '--auto', '--max-runs', '1', '--detach');
  await repo.reached('far/check');
  cut(repo);
  await eventually(async () => expect(await isAlive(repo.visits('far/check')[0].pid)).toBe(false));
  repo.release('far/check');
  await eventually(() => expect(repo.card(id).status).toBe('done'));

  expect(repo.card(id).runs).toMatchObject([
    { outcome: 'interrupted', cause: { kind: 'engine-lost', engine: 'box' } },
    { outcome: 'landed', attempt: 1 },
  ]);
  expect(repo.sessions(id)).toHaveLength(1);
});

scenario('a killed runner leaves nothing running on the engine', { posix: true }, async (repo) => {
  addEngine(repo);
  const id = await repo.add('One', { does: `leaveChild(); signal('started'); await forever()` });
  await onBox(repo, '--detach');
  await repo.signalled('started');
  process.kill(repo.stored(id).holder.pid, 'SIGKILL');
  for (const pid of [repo.sessions(id)[0].pid, repo.childPid(), repo.visits('engine')[0].pid])
    await eventually(async () => expect(await isAlive(pid)).toBe(false));
  expect((await repo.lastRun(id)).cause.kind).toBe('runner-died');
});

scenario('Stop and a killed runner each take their job out of the queue', { posix: true }, async (repo) => {
  addEngine(repo);
  const ids = [await repo.add('One'), await repo.add('Two')];
  repo.hold('engine');
  await onBox(repo, '--detach');
  await repo.reached('engine', 2);
  for (const id of ids) await eventually(() => expect(repo.stored(id).awaitsEngine).toBe(true));
  process.kill(repo.stored(ids[1]).holder.pid, 'SIGKILL');
  await repo.junro('stop', ids[0]);
  expect((await repo.lastRun(ids[1])).cause.kind).toBe('runner-died');
  expect(repo.stored(ids[0]).cause.kind).toBe('stopped');
  for (const { pid } of repo.visits('engine')) expect(await isAlive(pid)).toBe(false);
});

scenario('a limit falls back, and costs count against the budget', { claude: true }, async (repo) => {
  addEngine(repo, { reviewer: 'test' }, 1);
  const id = await repo.add('One', {
    does: `if (attempt > 1) return say('Done.');
      write('budget.txt', process.argv.join(' '));
      result('Usage limit reached. Try again in 2h.', { is_error: true, total_cost_usd: 0.5 })`,
  });
  await repo.junro('run', '--auto', '--on', 'box', '--fallback', 'test', '--max-usd', '2');
  expect(repo.stored(id)).toMatchObject({ outcome: 'landed', agent: 'test', attempt: 1 });
  expect(repo.landed('budget.txt')).toMatch(/--max-budget-usd[ =]2\b/);
  const { limits, autopilot } = repo.board();
  expect(limits).toMatchObject([{ agent: 'claude', engine: 'box' }]);
  expect(limits[0].until - limits[0].at).toBeGreaterThan(7_000_000);
  expect(autopilot.costUsd).toBe(0.5);
});

scenario('doctor tries the chosen engine, and looks for the agents there', async (repo) => {
  addEngine(repo, { agents: { absent: { command: ['no-such-agent'] }, own: { command: ['tools/agent'] } } });
  const doctor = async (agent, engine = 'box', env = {}) => {
    const { code, stdout } = await repo.cli(['doctor', '--agent', agent, '--on', engine], { env });
    return `${stdout}exit ${code}`;
  };
  expect(await doctor('own')).toMatch(
    /✓ Engine box.*\n✓ git on the engine box: \d.*\n– own on the engine box: tools.agent is among.*\nexit 0/,
  );
  expect(await doctor('absent')).toMatch(/✗ absent on the engine box: .*login shell.*\nexit 1/);
  expect(repo.has(join(repo.stage, 'far', '.junro', 'work'))).toBe(false);
  expect(await doctor('own', 'bxo')).toContain('✗ Engine bxo: There is no engine');
  expect(await doctor('own', 'box', { JUNRO_RUN: 'r1', JUNRO_CARD: 'sh1' })).toBe('exit 1');
  const inRun = await repo.cli(['doctor', '--on', 'box'], { env: { JUNRO_RUN: 'r1' } });
  expect(inRun.stderr).toContain('"doctor --on" is for a person only');
  expect(repo.visits('engine')).toHaveLength(2);

  repo.write(join(repo.stage, 'engine.old'), '');
  expect(await doctor('own')).toMatch(/✗ Engine box: .* has Junro 0\.0\.1/);
  repo.write(join(repo.stage, 'engine.down'), '');
  expect(await doctor('own')).toMatch(/✗ Engine box: .*No route to host/);
  repo.hold('engine');
  expect(await doctor('own', 'box', { JUNRO_SILENCE_SECONDS: '1' })).toContain(
    '✗ Engine box: It gave no result in 1 seconds',
  );
  for (const { pid } of repo.visits('engine')) expect(await isAlive(pid)).toBe(false);
});

scenario("a closed terminal takes doctor's engine out of its queue", { posix: true }, async (repo) => {
  addEngine(repo);
  repo.hold('engine');
  const [program, ...args] = repo.commandFor(['doctor', '--agent', 'test', '--on', 'box']);
  const doctor = spawn(program, args, { cwd: repo.root, env: repo.env, stdio: 'ignore' });
  await repo.reached('engine');
  doctor.kill('SIGHUP');
  await once(doctor, 'exit');
  expect(await isAlive(repo.visits('engine')[0].pid)).toBe(false);
});
