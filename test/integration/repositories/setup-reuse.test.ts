import { join } from 'node:path';
import { expect } from 'vitest';
import { checkCommit } from '../../../src/app/checking/checks';
import { contextFor } from '../../../src/app/checking/commands';
import { openProject } from '../../../src/app/project';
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

/** Writes a file as an unpacked archive does, with a fixed time. */
const UNPACK = `const fs = require('node:fs');
const unpack = (text) => { fs.mkdirSync('deps', { recursive: true }); fs.writeFileSync('deps/made', text); fs.utimesSync('deps/made', 1, 1); };
const version = fs.readFileSync('version', 'utf8');
`;
const unpacking = (afterCheck) => ({
  config: { setup: 'node setup.js', checks: { test: 'node fresh.js' } },
  files: {
    '.gitignore': 'deps\n',
    version: '1',
    'setup.js': `${UNPACK} unpack(version);`,
    'fresh.js': `${UNPACK} require('node:assert').equal(fs.readFileSync('deps/made', 'utf8'), version); ${afterCheck}`,
  },
});

/** Checks these versions in turn, in one check folder, and returns how often set-up has run. */
async function setupsForChecking(repo, ...versions) {
  const commands = [];
  const context = await contextFor(await openProject(repo.root, ''), {
    log: ({ command }) => commands.push(command),
  });
  for (const version of versions) {
    repo.write('version', version);
    repo.git('commit', '--all', '--allow-empty', '-m', version);
    expect((await checkCommit(context, repo.git('rev-parse', 'HEAD'))).failures).toEqual([]);
  }
  return commands.filter((command) => command === 'node setup.js').length;
}

scenario(
  'a file that a check spoils is restored even if it keeps its size and time',
  unpacking(`unpack('x')`),
  async (repo) => {
    expect(await setupsForChecking(repo, '1', '1', '1')).toBe(1);
  },
);

scenario(
  "one set-up's file is not taken for another's of the same size and time",
  unpacking(''),
  async (repo) => {
    expect(await setupsForChecking(repo, '1', '2', '1', '2')).toBe(2);
  },
);

scenario('reuse can be switched off', project({ reuseSetup: false }), async (repo) => {
  expect(await setupsAfter(repo, SPOILS)).toBe(2);
});
