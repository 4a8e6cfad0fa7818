import { join } from 'node:path';
import { expect } from 'vitest';
import { gate, scenario } from '../support/scenario';

/** Makes `deps/made` from the settings, the files in `schema` and, if there is one, the library. */
const MAKE = `const fs = require('node:fs');
const inputs = ['.toolrc', 'lib/version', ...fs.readdirSync('schema').map((name) => 'schema/' + name)];
const made = inputs.filter(fs.existsSync).map((file) => fs.readFileSync(file)).join('');
`;

/** Its check passes only on exactly what a fresh set-up makes, and then spoils that. */
const project = (config = {}, made = 'made') => ({
  config: { setup: `node setup.js && ${gate('setup')}`, checks: { test: 'node fresh.js' }, ...config },
  files: {
    '.gitignore': 'deps\n',
    'schema/a': 'a',
    'src/app.js': '',
    'setup.js': `${MAKE} fs.mkdirSync('deps'); fs.writeFileSync('deps/made', ${made});`,
    'fresh.js': `${MAKE} const { deepEqual } = require('node:assert');
      deepEqual([fs.readdirSync('deps'), fs.readFileSync('deps/made', 'utf8')], [['made'], ${made}]);
      deepEqual(fs.existsSync('left'), false);
      for (const file of ['deps/made', 'deps/cache', 'left']) fs.writeFileSync(file, 'spoilt');`,
  },
});

/** Lands these cards one after another, each at its first attempt, and returns how often set-up has run. */
async function setupsAfter(repo, ...scripts) {
  for (const script of scripts) {
    const id = await repo.add('Work', { does: `${script}; done('Done.');` });
    await repo.run();
    expect(repo.stored(id)).toMatchObject({ outcome: 'landed', attempt: 1 });
  }
  return repo.visits('setup').length;
}

const SPOILS = `require('node:assert').equal(fs.readFileSync('deps/made', 'utf8'), 'a');
  write('deps/made', 'mine'); write('deps/extra'); write('src/app.js'); write(card + '.txt')`;

scenario(
  "one set-up serves every card, and nobody's leftovers reach another's checks",
  project(),
  async (repo) => {
    expect(await setupsAfter(repo, SPOILS, SPOILS, SPOILS)).toBe(1);
  },
);

scenario('cards that start together share one set-up', project(), async (repo) => {
  for (const title of ['One', 'Two', 'Three']) await repo.add(title);
  expect((await repo.run()).landed).toHaveLength(3);
  expect(repo.visits('setup')).toHaveLength(1);
});

for (const file of ['schema/a', 'schema/new', '.toolrc', 'yarn.lock'])
  scenario(`set-up runs again for a change to ${file}`, project(), async (repo) => {
    expect(await setupsAfter(repo, `write('${file}')`)).toBe(2);
  });

scenario('set-up runs again when a submodule moves', project(), async (repo) => {
  const commitIn = (folder, version) => {
    repo.write(join(folder, 'version'), version);
    repo.git('-C', folder, 'add', '.');
    repo.git('-C', folder, 'commit', '-m', version);
  };
  repo.git('init', '../library');
  commitIn('../library', '1');
  repo.git('-c', 'protocol.file.allow=always', 'submodule', 'add', join(repo.stage, 'library'), 'lib');
  repo.git('commit', '-m', 'Add a library');
  expect(await setupsAfter(repo, `write('one.txt')`)).toBe(1);
  await repo.junro('apply');
  commitIn('lib', '2');
  repo.git('commit', '--all', '-m', 'Update the library');
  expect(await setupsAfter(repo, `write('two.txt')`)).toBe(2);
});

scenario(
  'what holds the path of its folder, as a Python environment does, is never copied',
  project({}, 'process.cwd()'),
  async (repo) => {
    const own = `require('node:assert').equal(fs.readFileSync('deps/made', 'utf8'), process.cwd()); write(card + '.txt')`;
    expect(await setupsAfter(repo, own, own)).toBe(4);
  },
);

scenario('reuse can be switched off', project({ reuseSetup: false }), async (repo) => {
  expect(await setupsAfter(repo, SPOILS)).toBe(2);
});
