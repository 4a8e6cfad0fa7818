import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { scenario } from '../support/scenario';

async function finding(repo, topic) {
  const { findings } = JSON.parse((await repo.cli(['doctor', '--agent', 'test', '--json'])).stdout);
  const { state, text } = findings.find((each) => each.topic === topic);
  return `${state}: ${text}`;
}

/** Check Setup and a run give the same reason, no agent starts, and the card stays ready. Returns the reason. */
async function expectRefused(repo, words) {
  const id = await repo.add('Write');
  expect(await finding(repo, 'Repository')).toMatch(new RegExp(`^problem: [^]*${words}`));
  const reason = await repo.refusal('run', '--agent', 'test');
  expect(reason).toMatch(new RegExp(words));
  expect(repo.card(id)).toMatchObject({ status: 'open', runs: [] });
  return reason;
}

/** Signs while `condition` holds, as a shell tests it. */
function signWhile(repo, condition) {
  const signer = join(repo.stage, 'signer');
  repo.program(
    signer,
    `cat > /dev/null\n${condition} || { echo 'The key is locked.' >&2; exit 2; }
printf '\\n[GNUPG:] SIG_CREATED \\n' >&2\nprintf -- '-----BEGIN PGP SIGNATURE-----\\n\\n-----END PGP SIGNATURE-----\\n'`,
  );
  repo.git('config', 'gpg.program', signer);
  repo.git('config', 'commit.gpgSign', 'true');
}

for (const way of ['smudge', 'clean', 'process'])
  scenario(
    `a filter whose ${way} program is missing is named`,
    { posix: true, files: { '.gitattributes': '*.bin filter=big\n', 'art/a.bin': 'a' } },
    async (repo) => {
      const settings = { required: 'true', smudge: 'cat', clean: 'cat', [way]: 'big-files run' };
      for (const [key, value] of Object.entries(settings)) repo.git('config', `filter.big.${key}`, value);
      await expectRefused(repo, 'big-files');
    },
  );

scenario('a signer that fails is quoted', { posix: true }, async (repo) => {
  signWhile(repo, 'false');
  await expectRefused(repo, 'signing fails[^]*The key is locked');
});

scenario('a signer that fails only for the runner costs no session', { posix: true }, async (repo) => {
  signWhile(repo, 'mkdir "$HOME/signed-once"');
  const id = await repo.add('Write');
  expect(await repo.refusal('run', '--agent', 'test')).toContain('The key is locked');
  expect([repo.sessions(id), (await repo.show(id)).group]).toEqual([[], 'ready']);
});

scenario(
  'a key that locks itself during a run is not taken for a hook, and the work lands later',
  { posix: true },
  async (repo) => {
    signWhile(repo, 'test ! -e "$HOME/locked.signal"');
    repo.hook('pre-commit', 'true');
    const id = await repo.add('Write', {
      does: `if (attempt === 1) { write('a.txt'); signal('locked'); } done('Written.');`,
    });
    expect(await repo.refusal('run', '--agent', 'test')).toMatch(/signing fails[^]*The key is locked/);
    expect(repo.sessions(id)).toHaveLength(1);
    rmSync(join(repo.stage, 'locked.signal'));
    await repo.run();
    expect(repo.landedFiles()).toContain('a.txt');
    expect(repo.git('cat-file', 'commit', 'junro/landed')).toContain('gpgsig');
  },
);

scenario(
  "another user's repository is refused with the commands that mend it",
  { posix: true },
  async (repo) => {
    Object.assign(repo.env, { GIT_TEST_ASSUME_DIFFERENT_OWNER: '1' });
    const follow = (reason) =>
      repo.git(
        'config',
        '--global',
        '--add',
        'safe.directory',
        /--add safe\.directory "?([^"\n]+)/.exec(reason)[1],
      );
    follow(await expectRefused(repo, 'safe\\.directory'));
    follow(await expectRefused(repo, 'only your checkout is trusted'));
    expect((await repo.run()).landed).toHaveLength(2);
  },
);

scenario(
  'a card waits for a file that it names, and the others run',
  { files: { '.gitignore': 'notes\ndist\n', '.worktreeinclude': 'notes/shared.md\n' } },
  async (repo) => {
    for (const file of [
      'docs/spec.md',
      'design/flows/cart.svg',
      'notes/idea.md',
      'notes/shared.md',
      'dist/app.js',
    ])
      repo.write(file, '');
    const waiting = [
      await repo.add('Implement docs/spec.md.'),
      await repo.add('Follow design/flows/'),
      await repo.add('notes/idea.mdを実装する'),
    ];
    const free = await repo.add('Build dist/app.js as notes/shared.md says');
    expect(await finding(repo, 'Board')).toMatch(
      /^note: sh1 cannot start.*docs\/spec\.md.*design\/flows.*notes\/idea\.md/,
    );
    const { landed, cannotStart } = await repo.run();
    expect([landed, cannotStart.map(({ id }) => id)]).toEqual([[free], waiting]);
    repo.commit('docs/spec.md', 'A cart.');
    expect((await repo.run()).landed).toEqual([waiting[0]]);
  },
);

scenario(
  'Check Setup notes installed dependencies that no set-up would bring',
  { files: { '.gitignore': 'node_modules\n' } },
  async (repo) => {
    repo.write('node_modules/.package-lock.json', '{}');
    expect(await finding(repo, 'Checks')).toMatch(/^note: .*lacks node_modules.*"setup"/);
    repo.configure({ setup: 'npm ci' });
    expect(await finding(repo, 'Checks')).toBe('ok: node check.js');
  },
);
