import { expect } from 'vitest';
import { scenario } from '../support/scenario';

const subject = (repo) => repo.git('log', '-1', '--format=%s', 'junro/landed');

scenario(
  'hooks in an ignored folder run, with what the set-up installs',
  {
    posix: true,
    files: {
      '.gitignore': '.husky/_\ntools\n',
      'setup.js': `fs = require('fs'); fs.mkdirSync('tools'); fs.writeFileSync('tools/lint', '');`,
    },
    config: { setup: 'node setup.js' },
  },
  async (repo) => {
    repo.program(`${repo.root}/.husky/_/pre-commit`, 'sh -e "$(dirname "$0")/../pre-commit"');
    repo.commit(
      '.husky/pre-commit',
      'test -f tools/lint\nif git diff --cached | grep -q TODO; then echo "no TODO"; exit 1; fi\n',
    );
    repo.git('config', 'core.hooksPath', '.husky/_');
    const id = await repo.add('Write', {
      does: `write('a.txt', attempt === 1 ? 'TODO' : 'fine'); done('Written.');`,
    });
    await repo.run();
    expect(repo.sessions(id)[1].brief).toContain('no TODO');
    expect(repo.landed('a.txt')).toBe('fine');
  },
);

for (const [kind, ending] of [
  ['stages', 'git add a.txt'],
  ['fails after', 'exit 1'],
])
  scenario(`a hook that ${kind} its rewriting has it checked and landed`, async (repo) => {
    repo.hook(
      'pre-commit',
      `grep -q BAD a.txt || exit 0\necho tidy > a.txt\necho "// stray" >> check.js\n${ending}`,
    );
    const id = await repo.add('Write', { does: `write('a.txt', 'BAD'); done('Written.');` });
    await repo.run();
    expect(repo.stored(id)).toMatchObject({ outcome: 'landed', attempt: 1 });
    expect(repo.landed('a.txt')).toBe('tidy');
    expect(repo.landed('check.js')).not.toContain('stray');
  });

scenario('what a hook breaks does not land', async (repo) => {
  repo.hook('pre-commit', 'echo BAD > a.txt; git add a.txt');
  const id = await repo.add('Write', { does: `write('a.txt'); done('Written.');` });
  await repo.run();
  expect(repo.stored(id).cause.kind).toBe('checks');
});

scenario('a hook that wants Conventional Commits costs no attempt', async (repo) => {
  repo.hook('commit-msg', `head -1 "$1" | grep -Eq '^(feat|fix): [a-z]'`);
  const id = await repo.add('Add a cart.');
  await repo.run();
  expect(repo.stored(id)).toMatchObject({ outcome: 'landed', attempt: 1 });
  expect(subject(repo)).toBe('feat: add a cart');
});

scenario('the author can meet any other convention', async (repo) => {
  repo.hook('commit-msg', `grep -q '^SHOP-[0-9]' "$1" || { echo 'Begin with a ticket.'; exit 1; }`);
  const id = await repo.add('Add a cart', {
    does: `write('a.txt'); answer({ outcome: 'done', summary: 'Added.', commitMessage: brief.includes('Begin with a ticket.') ? 'SHOP-7 Add a cart' : undefined });`,
  });
  await repo.run();
  expect(subject(repo)).toBe('SHOP-7 Add a cart');
  expect(repo.landings(id)).toBe(1);
});

const WITH_PATH = '`SHOP-7 Add a cart\\n\\nSee ${process.cwd()}/a.txt. Fixes #12`';
const SUPPLIERS = {
  'in its answer': `answer({ outcome: 'done', summary: 'Added.', commitMessage: ${WITH_PATH} });`,
  'in its own commit': `git('add', '.'); git('commit', '--no-verify', '-m', ${WITH_PATH}); done('Added.');`,
};
for (const [where, supplies] of Object.entries(SUPPLIERS))
  for (const [outcome, wanted, reference] of [
    ['closes no issue', '^SHOP-7', '#\u200b12'],
    ['closes an issue if a hook demands it', 'Fixes #12', '#12'],
  ])
    scenario(`a message that an agent gives ${where} shows no local path, and ${outcome}`, async (repo) => {
      repo.hook('commit-msg', `grep -q '${wanted}' "$1"`);
      await repo.add('Add a cart', { does: `write('a.txt'); ${supplies}` });
      await repo.run();
      expect(repo.git('log', '-1', '--format=%b', 'junro/landed')).toContain(
        `See a.txt. Fixes ${reference}\n`,
      );
    });
