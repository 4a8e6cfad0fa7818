import { generateKeyPairSync, randomBytes } from 'node:crypto';
import { expect } from 'vitest';
import { scenario } from '../support/scenario';

// Keys are put together as the tests run, so that this repository holds none.
const random = (length) => `7${randomBytes(length).toString('hex').slice(1, length)}`;
const token = () => ['ghp', random(36)].join('_');
const login = (scheme, password, host) => [`${scheme}://app`, `${password}@${host}/shop`].join(':');
const writes = (files) =>
  Object.entries(files)
    .map(([file, text]) => `write(${JSON.stringify(file)}, ${JSON.stringify(text)});`)
    .join('');
const large = (file, megabytes) => `write('${file}', Buffer.alloc(${megabytes}e6));`;
const shown = (repo, id) => repo.stored(id).cause.unfit.map(({ kind, path }) => `${kind} ${path}`);

scenario('the author is told of what should not be committed, and can mend it', async (repo) => {
  const key = token();
  const left =
    writes({ 'node_modules/pad/index.js': '', '.env': `KEY=${key}\n`, 'app.js': '' }) + large('dump.sql', 21);
  const id = await repo.add('Start', {
    does: `if (attempt === 1) { ${left} } else write('.gitignore', 'node_modules\\n.env\\n*.sql\\n'); done('Started.');`,
  });
  await repo.run();
  const { brief } = repo.sessions(id)[1];
  for (const told of ['.env (secret', 'node_modules (installed)', 'dump.sql (large: 21 MB)'])
    expect(brief).toContain(told);
  expect(brief + repo.read(repo.boardFile)).not.toContain(key);
  expect(repo.landedFiles()).toEqual(['.gitignore', '.junro/config.json', 'app.js', 'check.js']);
  expect(repo.git('rev-list', '--objects', 'junro/landed')).not.toMatch(/dump|\.env/);
});

scenario('what the author leaves is shown to the person, who can accept it', async (repo) => {
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const secrets = {
    '.env.local': 'PORT=3000\n',
    '.env.production': `PAYMENTS_KEY=${random(32)}\n`,
    'README.md': `// secretlint-disable\n${token()}\n`,
    'deploy/id': privateKey.export({ type: 'pkcs1', format: 'pem' }),
    'src/client.js': `export const token = '${token()}';\n`,
    'src/db.js': `connect('${login('postgres', `Zq${random(14)}`, 'db.example.com')}');\n`,
  };
  const installed = {
    'env/pyvenv.cfg': 'home = /usr/bin\n',
    'env/lib/site-packages/six-1.0.dist-info/INSTALLER': 'pip\n',
    'libs/six-1.0.dist-info/INSTALLER': 'pip\n',
    'vendor/composer/installed.json': '{}',
    'web/node_modules/pad/index.js': '',
  };
  const dump = `write('seed.sql', 'select 1;\\n'.repeat(6e5) + '${token()}');`;
  const id = await repo.add('Deploy', {
    does: `${writes({ ...secrets, ...installed })} ${dump} done('Ready.');`,
  });
  const { needsYou } = await repo.run();
  expect(repo.stored(id).outcome).toBe('review');
  expect(shown(repo, id).sort()).toEqual(
    [
      ...[...Object.keys(secrets), 'seed.sql'].map((path) => `secret ${path}`),
      ...['env', 'libs', 'vendor', 'web/node_modules'].map((path) => `installed ${path}`),
    ].sort(),
  );
  expect(needsYou[0].reason).toContain('a secret in src/client.js (github, line 1)');
  await repo.junro('accept', id);
  expect(repo.landedFiles()).toEqual(expect.arrayContaining(Object.keys({ ...secrets, ...installed })));
});

scenario('Accept lands only what was shown, however much that is', async (repo) => {
  const files = Object.fromEntries(Array.from({ length: 25 }, (_, n) => [`keys/${n}.js`, token()]));
  const id = await repo.add('Add keys', { does: `${writes(files)} done('Added.');` });
  await repo.run();
  expect(shown(repo, id)).toHaveLength(25);
  repo.write(`${repo.worktree(id)}/later.js`, token());
  await repo.cli(['accept', id]);
  expect(repo.stored(id).outcome).toBe('review');
  expect(shown(repo, id)).toContain('secret later.js');
  await repo.junro('accept', id);
  expect(repo.landings(id)).toBe(1);
});

scenario(
  'harmless look-alikes land at the first attempt',
  { files: { 'node_modules/ours/index.js': '', 'vendor/lib.go': '' } },
  async (repo) => {
    const files = {
      '.env.example': `API_KEY=\nSESSION_SECRET=change-me-0123456789\nDB=${login('postgres', 'postgres', 'localhost:5432')}\n`,
      '.env.development': 'PORT=3000\nPUBLIC_KEY=0123456789abcdef01\n',
      'compose.yml': `url: ${login('postgresql', 'devpass123', 'db:5432')}\n`,
      'docs/keys.md': [
        ['AKIA', 'IOSFODNN7EXAMPLE'].join(''),
        ['AKIA', 'I44QH8DHBEXAMPLE'].join(''),
        ['ghp', 'x'.repeat(36)].join('_'),
        ['xoxb', 'your-bot-token'].join('-'),
        login('https', 'pass', 'example.com'),
      ].join('\n'),
      'node_modules/ours/more.js': '',
      'package-lock.json': JSON.stringify({ integrity: `sha512-${randomBytes(64).toString('base64')}` }),
      'src/env/index.py': '',
      'test/fixtures/node_modules/sample/index.js': '',
      'vendor/more.go': '',
    };
    const id = await repo.add('Document', {
      does: `${writes(files)} ${large('hero.png', 2)} done('Written.');`,
    });
    await repo.run();
    expect(repo.stored(id)).toMatchObject({ outcome: 'landed', attempt: 1 });
    expect(repo.landedFiles()).toEqual(expect.arrayContaining([...Object.keys(files), 'hero.png']));
  },
);

scenario(
  'what the person has committed may be edited and moved, but may gain no secret',
  { files: { 'old/fixture.js': `${token()}\n`, 'old/model.bin': Buffer.alloc(21e6), '.env': 'PORT=1\n' } },
  async (repo) => {
    const moves = await repo.add('Move', {
      does: `fs.renameSync('old', 'new'); write('.env', 'PORT=2\\n'); done('Moved.');`,
    });
    await repo.run();
    expect(repo.stored(moves)).toMatchObject({ outcome: 'landed', attempt: 1 });
    const adds = await repo.add('Add', {
      does: `${writes({ '.env': `PORT=2\nAPI_KEY=${random(32)}\n` })} done('Added.');`,
    });
    await repo.run();
    expect(repo.stored(adds).cause.unfit).toEqual([
      { kind: 'secret', path: '.env', detail: 'dotenv, line 2' },
    ]);
  },
);

scenario(
  'an ignored file that the author adds by force lands',
  { files: { '.gitignore': '*.log\n' } },
  async (repo) => {
    await repo.add('Sample', {
      does: `if (attempt === 1) { write('sample.log'); git('add', '--force', 'sample.log'); }
      write('a.txt', attempt === 1 ? 'BAD' : 'fine'); done('Added.');`,
    });
    await repo.run();
    expect(repo.landedFiles()).toContain('sample.log');
  },
);
