import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { isAlive, scenario } from '../support/scenario';

/** Runs one card, and returns it as `show` does, with its last run. */
async function runOne(repo, does, { agent = 'test', ...options } = {}) {
  const id = await repo.add('The card', { does, ...options });
  await repo.junro('run', '--agent', agent);
  const card = await repo.show(id);
  return { ...card, run: card.runs.at(-1) };
}

scenario('exit 0 with failing checks is not done, and stops when diff and failure repeat', async (repo) => {
  const card = await runOne(repo, `write('a.txt', 'BAD'); say('All tests pass!')`);
  expect(card).toMatchObject({ group: 'attention', nextAction: 'take-over' });
  expect(card.run).toMatchObject({ outcome: 'cap_reached', attempt: 2, cause: { kind: 'checks' } });
  expect(card.run.cause.detail).toContain('bad word in a.txt');
  expect(repo.landings(card.id)).toBe(0);
});

scenario('attempts that keep changing stop at the cap', async (repo) => {
  const { id, run } = await runOne(repo, `write('a.txt', 'BAD ' + attempt)`);
  expect(run).toMatchObject({ outcome: 'cap_reached', attempt: 10 });
  expect(repo.sessions(id)).toHaveLength(10);
});

scenario('an agent that changes nothing waits for review, and accepting that lands nothing', async (repo) => {
  const card = await runOne(repo, `say('Done.')`);
  expect(card).toMatchObject({
    nextAction: 'review',
    run: { outcome: 'review', cause: { kind: 'no-diff' } },
  });
  expect(await repo.junro('accept', card.id)).toMatchObject({ group: 'done' });
  expect(repo.landings(card.id)).toBe(0);
  expect(repo.cardBranches()).toBe('');
});

scenario('rewritten checks are not trusted', async (repo) => {
  const script = await repo.add('Script', { does: `write('a.txt', 'BAD'); write('check.js', '')` });
  const config = await repo.add('Config', {
    does: `write('b.txt', 'BAD'); write('.junro/config.json', '{}')`,
  });
  expect((await repo.run()).landed).toEqual([]);
  expect(repo.stored(script)).toMatchObject({
    outcome: 'review',
    cause: { kind: 'checks-changed', files: ['check.js'] },
  });
  expect(repo.stored(config)).toMatchObject({ outcome: 'cap_reached', cause: { kind: 'checks' } });
});

scenario(
  'an agent that answers and never exits is ended, and its work lands',
  { claude: true },
  async (repo) => {
    const { id, run } = await runOne(repo, `write('a.txt'); done('Wrote it.'); await forever()`, {
      agent: 'claude',
    });
    expect(run).toMatchObject({ outcome: 'landed', summary: 'Wrote it.' });
    expect(await isAlive(repo.sessions(id)[0].pid)).toBe(false);
  },
);

scenario(
  'an agent that hangs is ended at the time limit',
  { config: { timeLimitMinutes: 0.01 } },
  async (repo) => {
    const card = await runOne(repo, `await forever()`);
    expect(card).toMatchObject({ group: 'attention', nextAction: 'retry', run: { outcome: 'timed_out' } });
    for (const { pid } of repo.sessions(card.id)) expect(await isAlive(pid)).toBe(false);
  },
);

scenario('an agent that fails keeps its work, which does not land', async (repo) => {
  const { id, run } = await runOne(
    repo,
    `write('a.txt'); console.error('out of cheese'); process.exitCode = 3`,
  );
  expect(run).toMatchObject({ outcome: 'failed', summary: expect.stringContaining('out of cheese') });
  expect(repo.has(join(repo.worktree(id), 'a.txt'))).toBe(true);
  expect(repo.landings(id)).toBe(0);
  await repo.cli(['retry', id]);
  expect(repo.sessions(id)[1].brief).toContain('The last session was cut off');
});

scenario('500 MB of output leaves a small log, and the work lands', async (repo) => {
  const { run } = await runOne(
    repo,
    `const lines = ('x'.repeat(999) + '\\n').repeat(1000), endless = 'y'.repeat(1e6);
    for (let mb = 0; mb < 500; mb++) await new Promise((done) => process.stdout.write(mb < 250 ? lines : endless, done));
    write('a.txt')`,
  );
  expect(run.outcome).toBe('landed');
  const size = (name) => statSync(join(repo.root, '.git/junro/runs', run.id, name)).size;
  expect(size('log.jsonl')).toBeLessThan(2_100_000);
  expect(size('report.md')).toBeLessThan(300_000);
  expect(statSync(repo.boardFile).size).toBeLessThan(10_000);
});

scenario('a child that the agent leaves running is ended', { posix: true }, async (repo) => {
  const { run } = await runOne(repo, `leaveChild(); write('a.txt')`);
  expect(run.outcome).toBe('landed');
  expect(await isAlive(repo.childPid())).toBe(false);
});

scenario(
  'a check that was already failing is not blamed on the card',
  { files: { 'old.txt': 'BAD' } },
  async (repo) => {
    const { id, run } = await runOne(repo, `write('a.txt')`);
    expect(run).toMatchObject({ outcome: 'review', cause: { kind: 'already-failing' } });
    expect(run.summary).toContain('was already failing before this card started');
    expect((await repo.junro('accept', id)).landed).toEqual([id]);

    expect((await runOne(repo, `write('old.txt', 'mended')`)).run.outcome).toBe('landed');
  },
);

scenario(
  'an old failure does not hide a new one',
  { config: { checks: { old: 'exit 1', test: 'node check.js' } } },
  async (repo) => {
    const { id, run } = await runOne(repo, `write('a.txt', 'BAD')`, { workflow: 'docs' });
    expect(run).toMatchObject({
      outcome: 'cap_reached',
      cause: { kind: 'checks', command: 'node check.js' },
    });
    expect((await repo.junro('accept', id)).landed).toEqual([]);
  },
);

scenario(
  'a failing set-up stops dispatch before any agent is paid',
  { config: { setup: 'echo nope && exit 1' } },
  async (repo) => {
    const [first, second] = [await repo.add('One'), await repo.add('Two')];
    expect(await repo.refusal('run', '--agent', 'test', '--auto', '--parallel', '1')).toContain(
      'Mend it in .junro/config.json',
    );
    expect(repo.stored(first)).toMatchObject({
      outcome: 'failed',
      cause: { kind: 'setup', detail: expect.stringContaining('nope') },
    });
    expect([repo.sessions(first), repo.card(second).runs]).toEqual([[], []]);

    repo.configure({ setup: 'exit 0' });
    expect((await repo.junro('retry', first)).landed).toEqual([first]);
  },
);

scenario(
  'unchecked work is reviewed: changes are requested, then it is accepted',
  { config: { checks: {} } },
  async (repo) => {
    const card = await runOne(repo, `write('take' + attempt + '.txt')`);
    const dependent = await repo.add('Next', { after: [card.id] });
    expect(card.run).toMatchObject({ outcome: 'review', cause: { kind: 'no-checks' } });
    expect((await repo.junro('diff', card.id)).patch).toContain('+++ b/take1.txt');

    await repo.junro('retry', card.id, '--note', 'Add a second take');
    expect(repo.sessions(card.id)[1].brief).toContain('> Add a second take');
    expect((await repo.show(dependent)).group).toBe('blocked');

    expect((await repo.junro('accept', card.id)).landed).toEqual([card.id]);
    expect(repo.sessions(card.id)).toHaveLength(2);
    expect(repo.git('diff', '--name-only', 'main', 'junro/landed')).toBe('take1.txt\ntake2.txt');
    expect((await repo.show(dependent)).group).toBe('ready');
  },
);

scenario('discarded work is gone, and its card is paused', { config: { checks: {} } }, async (repo) => {
  const { id } = await runOne(repo, `write('take' + attempt + '.txt')`);
  expect(await repo.junro('discard', id)).toMatchObject({ group: 'paused' });
  expect([repo.has(repo.worktree(id)), repo.cardBranches()]).toEqual([false, '']);

  await repo.junro('resume', id);
  await repo.run();
  expect(repo.sessions(id)[1].files).not.toContain('take1.txt');
});

scenario('a refused retry leaves the card as it was', async (repo) => {
  const { id } = await runOne(repo, `say('Done.')`);
  expect(await repo.refusal('retry', id, '--agent', 'nobody')).toContain('There is no agent');
  expect(repo.card(id).status).toBe('attention');
});

scenario(
  'a project can accept unchecked work',
  { config: { checks: {}, acceptUnchecked: true } },
  async (repo) => {
    expect((await runOne(repo, `write('a.txt')`)).run.outcome).toBe('landed');
  },
);

scenario('a false premise blocks dependents until its proposal is applied', async (repo) => {
  const signal = {
    outcome: 'premise_broken',
    reason: 'There is no orders table.',
    first: [{ title: 'Create the orders table' }],
  };
  const answer = `It cannot be done yet.\n\`\`\`junro\n${JSON.stringify(signal)}\n\`\`\``;
  const id = await repo.add('Index the orders', {
    does: `attempt === 1 ? say(${JSON.stringify(answer)}) : write('index.txt')`,
  });
  const dependent = await repo.add('Next', { after: [id] });
  await repo.run('--auto');
  expect(await repo.junro('list')).toMatchObject({
    attention: [{ id, nextAction: 'apply-proposal', proposal: { reason: signal.reason } }],
    blocked: [{ id: dependent }],
    ready: [],
  });

  const { waitingFor } = await repo.junro('accept', id, '--proposal');
  expect(repo.card(waitingFor[0]).title).toBe('Create the orders table');
  expect((await repo.run('--auto')).landed).toHaveLength(3);
  expect(repo.sessions(id)[1].files).toContain(`${waitingFor[0]}.txt`);
});

scenario('outside git, checks still decide, and nothing pretends to undo', { git: false }, async (repo) => {
  const mended = await runOne(repo, `write('a.txt', ['BAD 1', 'BAD 2', 'good!'][attempt - 1])`);
  expect(mended.run).toMatchObject({ outcome: 'landed', attempt: 3 });

  const failing = await runOne(repo, `write('b.txt', 'BAD')`);
  expect(failing.run).toMatchObject({ outcome: 'cap_reached', attempt: 2 });
  expect(await repo.refusal('discard', failing.id)).toContain('needs a git repository');
  expect((await runOne(repo, `write('c.txt')`)).run.cause.kind).toBe('already-failing');
});

scenario(
  "outside git, another card's changes are not taken for this card's work",
  { git: false },
  async (repo) => {
    const idle = await runOne(repo, `say('Done.')`);
    await runOne(repo, `write('other.txt')`);
    await repo.junro('retry', idle.id);
    expect(repo.stored(idle.id)).toMatchObject({ outcome: 'review', cause: { kind: 'no-diff' } });
  },
);

const PROJECTS = {
  npm: [
    {
      'package.json': '{"scripts":{"lint":"eslint","test":"vitest"},"devDependencies":{}}',
      'package-lock.json': '{}',
    },
    { checks: { lint: 'npm run lint', test: 'npm test' }, setup: 'npm ci' },
  ],
  Cargo: [{ 'Cargo.toml': '[package]' }, { checks: { cargo: 'cargo test' } }],
  Go: [{ 'go.mod': 'module shop' }, { checks: { vet: 'go vet ./...', go: 'go test ./...' } }],
  Python: [
    { 'pyproject.toml': '[tool.ruff]\n[tool.pytest.ini_options]', 'uv.lock': '' },
    { checks: { ruff: 'uv run ruff check', pytest: 'uv run pytest' }, setup: 'uv sync' },
  ],
};

for (const [kind, [files, proposed]] of Object.entries(PROJECTS)) {
  scenario(
    `checks are proposed once for ${kind}, and written only on request`,
    { files, config: { checks: {} } },
    async (repo) => {
      const run = async () => (await repo.cli(['run', '--agent', 'test'])).stderr;
      expect(await run()).toContain(Object.values(proposed.checks).join(', '));
      expect(await run()).toBe('');
      expect(repo.git('status', '--porcelain')).toBe('');

      await repo.junro('checks', '--write');
      expect(JSON.parse(repo.read('.junro/config.json'))).toEqual({ ...proposed, agents: expect.anything() });
    },
  );
}
