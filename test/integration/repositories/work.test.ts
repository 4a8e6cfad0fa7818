import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from 'vitest';
import { Result } from '../../../src/core/run/result';
import { farSideOf } from '../support/engine';
import { gate, scenario } from '../support/scenario';

const changed = (repo, work) => repo.git('diff', '--name-only', 'HEAD', work).split('\n');

scenario(
  "an author's work comes back as a commit, without what the set-up made or what came with the job",
  {
    config: { setup: `node -e "fs.writeFileSync('made.js', '')"` },
    files: { '.gitignore': '.env\n', '.worktreeinclude': '.env\n', '.env': 'KEY=1' },
  },
  async (repo) => {
    const far = farSideOf(repo);
    const readable = join(repo.stage, 'runs');
    repo.write(join(readable, 'r1', 'report.md'), 'Found it.');
    const does = `
      write('seen.json', JSON.stringify({
        report: fs.readFileSync(/Read (.*)\\.$/.exec(brief)[1], 'utf8'),
        briefFile: fs.readFileSync(process.env.JUNRO_BRIEF, 'utf8') === brief,
        port: Number(process.env.JUNRO_PORT) > 0,
        key: process.env.SOME_KEY,
        files: ['.env', 'made.js', 'extra.diff'].filter(fs.existsSync),
      }));
      git('add', 'seen.json'); git('commit', '-m', 'My own words'); say('Done.')`;
    const task = {
      brief: `Read ${join(readable, 'r1', 'report.md')}.`,
      readable,
      env: { JUNRO_CARD: 't1', SOME_KEY: 'secret' },
    };
    const refs = repo.git('for-each-ref');
    const { session, work } = await far.session(does, { task, files: { 'extra.diff': '+' } });
    expect(session).toMatchObject({ ending: 'answered', answer: 'Done.' });
    expect(far.log).toContainEqual({ type: 'say', text: 'Done.' });
    expect(changed(repo, work)).toEqual(['seen.json']);
    expect(repo.git('log', '-1', '--format=%s', work)).toBe('My own words');
    expect(repo.git('for-each-ref')).toBe(refs);
    const seen = (commit) => JSON.parse(repo.git('show', `${commit}:seen.json`));
    const files = ['made.js', 'extra.diff'];
    expect(seen(work)).toEqual({ report: 'Found it.', briefFile: true, port: true, files });
    expect(repo.sessions('t1')[0].brief).toContain(far.home);

    const second = await far.session(does, { task, engine: { sendIgnored: true } });
    expect(seen(second.work).files).toEqual(['.env', 'made.js']);
    expect(changed(repo, second.work)).toEqual(['seen.json']);
    expect(far.leftovers()).toEqual([]);
  },
);

scenario(
  'jobs that start together share one copy of the history and one set-up, and later only new commits travel',
  {
    config: {
      setup: gate('setup'),
      checks: { test: { run: 'node check.js', exclusive: true, retries: 1 } },
    },
    files: { 'large.bin': randomBytes(200_000) },
  },
  async (repo) => {
    const far = farSideOf(repo);
    const first = await Promise.all([far.check(), far.check(), far.check()]);
    for (const { checks } of first) expect(checks).toEqual([{ name: 'test', passed: true }]);
    expect(
      far
        .received()
        .map((bytes) => bytes > 200_000)
        .sort(),
    ).toEqual([false, false, true]);
    expect(repo.read(join(far.home, 'setup.visits')).trim().split('\n')).toHaveLength(1);

    repo.commit('a.txt', 'BAD');
    const { failures } = await far.check();
    expect(failures).toEqual([
      { kind: 'checks', command: 'node check.js', detail: 'bad word in a.txt\n[exit 1]' },
    ]);
    expect(far.log).toContainEqual({ type: 'check-again', name: 'test' });
    expect(far.received()[3]).toBeLessThan(2000);
  },
);

scenario('a cache drops its surplus commits, and is removed after a week without use', async (repo) => {
  const far = farSideOf(repo);
  await far.check();
  const [cache] = far.caches();
  const git = (args, input?) =>
    execFileSync('git', args, { cwd: join(cache, 'repository'), env: repo.env, input, encoding: 'utf8' });
  const old = (_, time) => `commit refs/heads/old\ncommitter T <t@example.com> ${time} +0000\ndata 0\n`;
  git(['fast-import', '--quiet'], Array.from({ length: 400 }, old).join(''));
  git(['update-ref', '--stdin'], git(['rev-list', 'old']).replace(/.+/g, 'create refs/junro/held/$& $&'));
  repo.commit('a.txt', 'a');
  expect((await far.check()).failures).toEqual([]);
  expect(git(['for-each-ref', 'refs/junro/held']).trim().split('\n')).toHaveLength(101);

  const sweep = () => repo.cli(['work', '--sweep'], { env: { HOME: far.home, USERPROFILE: far.home } });
  await sweep();
  expect(far.caches()).toEqual([cache]);
  utimesSync(join(cache, 'used'), 0, Date.now() / 1000 - 8 * 24 * 3600);
  await sweep();
  expect(far.caches()).toEqual([]);
});

scenario('a shallow clone works, also once it has been deepened', async (repo) => {
  repo.commit('a.txt', 'a');
  repo.git('clone', '--depth=1', pathToFileURL(repo.root).href, join(repo.stage, 'shallow'));
  repo.root = join(repo.stage, 'shallow');
  const far = farSideOf(repo);
  const does = `write('b.txt', git('rev-list', '--count', 'HEAD'))`;
  const depth = async () => repo.git('show', `${(await far.session(does)).work}:b.txt`);
  expect(await depth()).toBe('1');
  repo.git('fetch', '--unshallow');
  expect(await depth()).toBe('2');
});

scenario('files that would not travel are refused with the reason', async (repo) => {
  const far = farSideOf(repo);
  repo.write('.gitmodules', '[submodule "lib"]\npath = lib\n');
  repo.git('init', 'lib');
  const refusal = (words) => ({ problem: 'refused', detail: expect.stringContaining(words) });
  await expect(far.check()).rejects.toMatchObject(refusal('The submodule lib'));
  repo.commit('.gitattributes', 'check.js filter=lfs\n');
  repo.git('config', 'filter.lfs.required', 'true');
  await expect(far.check()).rejects.toMatchObject(refusal('check.js goes through a git filter'));
  expect(far.caches()).toEqual([]);
});

scenario('a form, a cost and a limit travel as at home', { claude: true }, async (repo) => {
  const far = farSideOf(repo);
  const { session } = await far.session(
    `write('args.json', JSON.stringify(process.argv));
     result('Usage limit reached.', { is_error: true, total_cost_usd: 0.5 })`,
    { agent: 'claude', task: { form: Result }, onWork: async (work) => repo.git('tag', 'work', work) },
  );
  expect(session).toMatchObject({ failure: { kind: 'quota' }, usage: { costUsd: 0.5 } });
  expect(repo.git('show', 'work:args.json')).toMatch(/--json-schema.*followUps/);
});

scenario(
  'a missing or signed-out agent and a failed set-up are named before a session starts',
  async (repo) => {
    const far = farSideOf(repo);
    const claude = [process.execPath, join(__dirname, '../support/fake-claude.cjs'), repo.stage];
    repo.configure({ agents: { claude: { command: claude }, absent: { command: ['no-such-agent'] } } });
    repo.signal('signed-out');
    const refusal = (words) => ({ problem: 'refused', detail: expect.stringMatching(words) });
    await expect(far.session('', { agent: 'absent' })).rejects.toMatchObject(refusal(/absent/));
    await expect(far.session('', { agent: 'claude' })).rejects.toMatchObject(refusal(/claude.*signed/));
    repo.configure({ setup: 'exit 3' });
    expect((await far.session('')).setupFailure).toEqual({
      kind: 'setup',
      command: 'exit 3',
      detail: '[exit 3]',
    });
    expect(repo.sessions('t1')).toEqual([]);
    expect(far.leftovers()).toEqual([]);
  },
);
