import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect } from 'vitest';
import { scenario } from '../support/scenario';

const LOCAL = ['-c', 'protocol.file.allow=always'];
const reads = (...files) => ({
  checks: { test: `node -e "for (const f of process.argv.slice(1)) fs.readFileSync(f)" ${files.join(' ')}` },
});

function library(repo, name, inner = undefined) {
  const folder = join(repo.stage, name);
  repo.write(join(folder, `${name}.js`), 'one\n');
  repo.git('-C', folder, 'init');
  if (inner) repo.git('-C', folder, ...LOCAL, 'submodule', 'add', inner, 'inner');
  repo.git('-C', folder, 'add', '.');
  repo.git('-C', folder, 'commit', '-m', 'Start');
  return folder;
}

function addSubmodules(repo) {
  repo.git(...LOCAL, 'submodule', 'add', library(repo, 'outer', library(repo, 'deep')), 'lib');
  repo.git(...LOCAL, 'submodule', 'update', '--init', '--recursive');
  repo.git('commit', '-m', 'Add a library');
}

scenario(
  'nested submodules are there for agents and checks, with their origins gone',
  { config: reads('lib/outer.js', 'lib/inner/deep.js') },
  async (repo) => {
    addSubmodules(repo);
    for (const name of ['outer', 'deep']) rmSync(join(repo.stage, name), { recursive: true });
    const config = repo.read('.git/config');
    const does = `write(card + '.txt', fs.readFileSync('lib/inner/deep.js')); done('Copied.');`;
    const first = await repo.add('One', { does });
    const second = await repo.add('Two', { does, after: [first] });
    for (const id of [first, second]) expect((await repo.run()).landed).toEqual([id]);
    expect(repo.read('.git/config')).toBe(config);
    expect(repo.git('status', '--porcelain')).toBe('');
  },
);

scenario(
  "a report's references are found whatever git's settings, in submodules too",
  { files: { 'src/cart.js': 'one\n' } },
  async (repo) => {
    addSubmodules(repo);
    for (const setting of [
      'submodule.recurse=true',
      'color.ui=always',
      'color.grep=always',
      'grep.patternType=fixed',
      'grep.lineNumber=true',
    ])
      repo.git('config', ...setting.split('='));
    const id = await repo.add('Where?', { workflow: 'research', does: `say('At cart.js:1 and deep.js:1.')` });
    await repo.run();
    const { references } = await repo.junro('report', id);
    expect(references.map(({ file }) => file)).toEqual(['src/cart.js', 'lib/inner/deep.js']);
  },
);

scenario("no setting of the person's changes what lands", { files: { 'a.txt': 'one\n' } }, async (repo) => {
  const settings =
    'color.ui=always color.status=always status.showUntrackedFiles=no status.branch=true diff.external=false diff.renames=copies ' +
    'diff.mnemonicPrefix=true log.decorate=full format.pretty=oneline merge.ff=only commit.cleanup=strip core.autocrlf=true core.ignoreStat=true';
  for (const setting of settings.split(' ')) repo.git('config', ...setting.split('='));
  const id = await repo.add('#1 Edit', {
    does: `write('a.txt', 'two\\r\\n'); write('b.txt'); done('Edited.');`,
  });
  await repo.run();
  expect((await repo.cli(['diff', id])).stdout).toContain(
    '--- a/a.txt\n+++ b/a.txt\n@@ -1 +1 @@\n-one\n+two\n',
  );
  await repo.junro('apply');
  expect([repo.read('a.txt'), repo.git('log', '-1', '--format=%s')]).toEqual(['two\r\n', '#1 Edit']);
});

for (const index of ['--no-sparse-index', '--sparse-index'])
  scenario(
    `work outside a sparse checkout is checked and lands (${index})`,
    { files: { 'web/a.js': '', 'api/b.js': '' }, config: reads('web/a.js', 'shared/new.js') },
    async (repo) => {
      repo.git('sparse-checkout', 'set', '--cone', index, 'web', '.junro');
      const first = await repo.add('Share', { does: `write('shared/new.js'); done('Shared.');` });
      const second = await repo.add('Use', {
        after: [first],
        does: `write('web/a.js', fs.readFileSync('shared/new.js')); done('Used.');`,
      });
      for (const id of [first, second]) expect((await repo.run()).landed).toEqual([id]);
      expect(repo.landedFiles()).toEqual(expect.arrayContaining(['api/b.js', 'shared/new.js']));
      await repo.junro('apply');
      expect([repo.has('api'), repo.git('status', '--porcelain')]).toEqual([false, '']);
    },
  );

scenario(
  'files pass through a filter in both directions',
  { posix: true, config: { checks: { test: 'grep -q hello a.enc' } } },
  async (repo) => {
    for (const way of ['clean', 'smudge']) repo.git('config', `filter.rot.${way}`, 'tr a-z n-za-m');
    repo.git('config', 'filter.rot.required', 'true');
    repo.commit('.gitattributes', '*.enc filter=rot\n');
    repo.commit('a.enc', 'hello\n');
    repo.write('0.enc', 'staged\n');
    repo.git('add', '0.enc');
    await repo.add('Extend', {
      does: `write('a.enc', fs.readFileSync('a.enc') + 'world\\n'); done('Extended.');`,
    });
    await repo.run();
    expect(repo.landed('a.enc')).toBe('uryyb\njbeyq');
  },
);

scenario(
  "a monorepo's package has its own checks, and the brief names it",
  {
    config: { checks: {} },
    files: {
      'package.json': '{}',
      'apps/web/package.json': JSON.stringify({ scripts: { test: 'node test.js' } }),
      'apps/web/test.js': `require('./cart.js')`,
    },
  },
  async (repo) => {
    const inPackage = async (...args) =>
      JSON.parse((await repo.cli([...args, '--json'], { cwd: join(repo.root, 'apps/web') })).stdout);
    expect((await inPackage('checks', '--write')).checks).toEqual({ test: 'cd apps/web && npm test' });
    const { id } = await inPackage('add', 'Add a cart', '--workflow', 'build');
    repo.script(id, `write('apps/web/cart.js', ''); done('Added.');`);
    expect((await inPackage('run', '--agent', 'test')).landed).toEqual([id]);
    expect(repo.sessions(id)[0].brief).toContain('the folder apps/web');
  },
);

scenario("the digest names what appeared in the person's checkout", async (repo) => {
  repo.write('mine.md', '');
  await repo.add('Write', {
    does: `write('a.txt'); write(${JSON.stringify(join(repo.root, 'src/stray.js'))}); done('Written.');`,
  });
  await repo.run();
  expect((await repo.cli(['digest'])).stdout).toMatch(/in your own checkout.*: src\/stray\.js\n/);
});

scenario("a scaffold's files land, whether or not its own repository has a commit", async (repo) => {
  await repo.add('Scaffold', {
    does: `for (const name of ['api', 'web']) { write(name + '/index.js'); git('init', name); }
      git('-C', 'api', 'add', '.'); git('-C', 'api', 'commit', '-m', 'Start'); done('Made.');`,
  });
  await repo.run();
  expect(repo.landedFiles()).toEqual(expect.arrayContaining(['api/index.js', 'web/index.js']));
});

scenario('Apply says when the set-up needs running', { config: { setup: 'node -v' } }, async (repo) => {
  await repo.add('Update', { does: `write('web/pnpm-lock.yaml'); done('Updated.');` });
  await repo.run();
  const { stdout } = await repo.cli(['apply']);
  expect(stdout).toContain('web/pnpm-lock.yaml');
  expect(stdout).toContain('node -v');
});

scenario('work is merged by a git that cannot merge without a folder', { posix: true }, async (repo) => {
  const real = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim();
  repo.program(
    join(repo.stage, 'bin/git'),
    `case "$*" in *merge-tree*) echo >> "$HOME/refused"; echo 'usage: git merge-tree <base-tree> <branch1> <branch2>' >&2; exit 129;; esac\nexec "${real}" "$@"`,
  );
  repo.env.PATH = [join(repo.stage, 'bin'), repo.env.PATH].join(delimiter);
  const does = (
    other,
  ) => `if (attempt === 1) { signal(card); await signalled('${other}'); write(card + '.txt'); write('both.md'); }
    else write('both.md', fs.readFileSync('both.md', 'utf8').includes('<<<<<<<') ? 'joined' : 'unmarked'); done('Written.');`;
  await repo.add('One', { does: does('sh2') });
  await repo.add('Two', { does: does('sh1') });
  await repo.run();
  repo.commit('mine.md', '');
  await repo.junro('apply');
  expect(['sh1.txt', 'sh2.txt', 'both.md'].map(repo.read)).toEqual(['sh1\n', 'sh2\n', 'joined']);
  expect(repo.has('../refused')).toBe(true);
});
