import { expect } from 'vitest';
import { scenario } from '../support/scenario';

const COMMIT = 'git("add", "-A"); git("commit", "-m", "Work");';
const kept = (id, file) => `.git/junro/kept/${id}/${file}`;
scenario(
  "a file beside one that set-up made lands, and set-up's own does not",
  {
    config: { setup: 'node setup.js' },
    files: {
      'setup.js': `fs = require('node:fs'); fs.mkdirSync('config', { recursive: true });
        fs.writeFileSync('config/local.json', '{}');`,
    },
  },
  async (repo) => {
    await repo.add('Add the settings', { does: 'write("config/app.json"); done("Added.")' });
    await repo.run();
    expect(repo.landedFiles().filter((file) => file.startsWith('config/'))).toEqual(['config/app.json']);
  },
);

scenario(
  'an ignored file that the agent wrote outlasts its worktree, and the person is told',
  { files: { '.gitignore': 'notes/\n' } },
  async (repo) => {
    const id = await repo.add('Add the API', {
      does: 'write("api.txt"); write("notes/design.md", "why"); done("Added.")',
    });
    await repo.run();
    await repo.removed(id);
    expect(repo.read(kept(id, 'notes/design.md'))).toBe('why');
    expect((await repo.cli(['show', id])).stdout).toContain('notes/design.md');
  },
);

for (const [where, move] of [
  ['on a branch of its own', 'git("checkout", "-b", "side");'],
  ['on a detached HEAD', 'git("checkout", "--detach");'],
  ['on junro/landed itself', 'git("checkout", "junro/landed");'],
])
  scenario(`work that the agent commits ${where} lands as one checked commit`, async (repo) => {
    const id = await repo.add('Add the API', {
      does: `if (attempt === 1) { ${move} write("api.txt", "BAD"); ${COMMIT} write("rest.txt"); }
        else write("api.txt", "good");
        done("Added.")`,
    });
    await repo.run();
    expect(repo.git('log', '--format=%s', 'main..junro/landed')).toBe('Add the API');
    expect([repo.landed('api.txt'), repo.landed('rest.txt')]).toEqual(['good', id]);
  });

for (const [where, leave] of [
  ['in a stash', 'write("aside.txt"); git("stash", "-u");'],
  [
    'in a stash made on a detached HEAD',
    'git("checkout", "--detach"); write("aside.txt"); git("stash", "-u");',
  ],
  ['on another branch', `git("checkout", "-b", "side"); write("aside.txt"); ${COMMIT} git("checkout", "-");`],
  [
    'in a commit on no branch',
    `git("checkout", "--detach"); write("aside.txt"); ${COMMIT} git("checkout", "junro/card/" + card);`,
  ],
])
  scenario(`work left ${where} waits for the person, and can still be reached after Accept`, async (repo) => {
    const id = await repo.add('Add the API', {
      does: `if (attempt === 1) { ${leave} } write("api.txt"); done("Added.")`,
    });
    await repo.cli(['run', '--agent', 'test']);
    expect(repo.stored(id)).toMatchObject({ outcome: 'review', cause: { kind: 'left-aside' } });
    expect(repo.sessions(id)[1].brief).toContain(repo.stored(id).cause.items[0]);

    await repo.junro('accept', id);
    await repo.removed(id);
    expect(repo.git('log', '--all', '--format=', '--name-only')).toContain('aside.txt');
  });

scenario(
  "an agent that is told of its stash can bring it back, and the person's stash is no obstacle",
  async (repo) => {
    repo.write('mine.txt', 'mine');
    repo.git('stash', '-u');
    const id = await repo.add('Add the API', {
      does: `if (attempt === 1) { write("aside.txt"); git("stash", "-u"); write("api.txt"); }
      else git("stash", "pop");
      done("Added.")`,
    });
    await repo.run();
    expect([repo.landed('api.txt'), repo.landed('aside.txt')]).toEqual([id, id]);
    expect(repo.git('stash', 'list').split('\n')).toHaveLength(1);
  },
);

scenario(
  'a commit is left aside even if the agent changes other lines of its file',
  { files: { 'api.txt': 'a\n\n\n\nb\n' } },
  async (repo) => {
    const id = await repo.add('Add the API', {
      does: `const edit = (from, to) => write("api.txt", fs.readFileSync("api.txt", "utf8").replace(from, to));
      if (attempt === 1) { git("checkout", "-b", "side"); edit("a", "first"); ${COMMIT} git("checkout", "-"); }
      edit("b", "second"); done("Added.")`,
    });
    await repo.cli(['run', '--agent', 'test']);
    expect(repo.stored(id)).toMatchObject({ outcome: 'review', cause: { kind: 'left-aside' } });
  },
);

for (const [how, does, wanted] of [
  ["starts a branch from the person's", 'git("checkout", "-b", "side", "main"); write("api.txt");', 'first'],
  ["resets to the person's branch", `git("reset", "--hard", "main"); write("api.txt"); ${COMMIT}`, 'first'],
  [
    'amends the landed commit',
    'write("api.txt"); write("first.txt", "second"); git("commit", "-a", "--amend", "-m", "Work");',
    'second',
  ],
])
  scenario(`an agent that ${how} undoes no other card's work`, async (repo) => {
    await repo.add('Add the first', { does: 'write("first.txt", "first"); done("Added.")' });
    await repo.run();
    const id = await repo.add('Add the API', { does: `${does} done("Added.")` });
    await repo.run();
    expect([repo.landed('first.txt'), repo.landed('api.txt')]).toEqual([wanted, id]);
  });

const change = (file, text) => `write("${file}", "${text}")`;
const remove = (file) => `fs.rmSync("${file}")`;

for (const [kind, file, first, second, resolve, wanted] of [
  [
    'in a binary file',
    'logo.png',
    change('logo.png', '\\0first'),
    change('logo.png', '\\0second'),
    change('logo.png', '\\0both'),
    '\0both',
  ],
  [
    'with a file that was deleted',
    'old.txt',
    remove('old.txt'),
    change('old.txt', 'second'),
    remove('old.txt.junro-landed'),
    'second',
  ],
  [
    'over a file that the card deletes',
    'old.txt',
    change('old.txt', 'first'),
    remove('old.txt'),
    remove('old.txt.junro-landed'),
    'first',
  ],
])
  scenario(
    `a conflict ${kind} stays one until somebody decides it`,
    { files: { 'logo.png': '\0start', 'old.txt': 'start' } },
    async (repo) => {
      const late = await repo.add('Change it too', {
        does: `if (attempt === 1) { ${second}; write("late.txt"); signal("begun"); await signalled("landed"); }
          done("Changed.")`,
      });
      const running = repo.cli(['run', late, '--agent', 'test']);
      await repo.signalled('begun');
      const early = await repo.add('Change it', { does: `${first}; done("Changed.")` });
      await repo.junro('run', early, '--agent', 'test', '--detach');
      await repo.ended(early);
      repo.signal('landed');
      await running;
      expect(repo.stored(late).cause).toMatchObject({ kind: 'conflict', files: [file] });
      await repo.cli(['accept', late]);
      expect([repo.landings(early), repo.landings(late)]).toEqual([1, 0]);

      repo.script(late, `${resolve}; done("Decided.")`);
      await repo.junro('retry', late, '--agent', 'test');
      expect(repo.landed(file)).toBe(wanted);
      expect(repo.git('ls-tree', '--name-only', 'junro/landed')).not.toContain('.junro-landed');
    },
  );
