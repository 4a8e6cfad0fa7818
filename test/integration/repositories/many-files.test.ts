import { existsSync, mkdirSync, readdirSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { removeCheckFolders } from '../../../src/app/checking/check-folder';
import { lockFolder } from '../../../src/app/checking/commands';
import { openProject } from '../../../src/app/project';
import { removeFolder } from '../../../src/git/remove-folder';
import { scenario } from '../support/scenario';

/** Long names give git's index the size that it has in a large repository. */
const LONG = 'long'.repeat(35);
const files = Object.fromEntries(Array.from({ length: 5000 }, (_, index) => [`src/${LONG}${index}`, '']));

const CHECK = `const fs = require('node:fs');
require('node:assert').deepEqual([fs.existsSync('left'), fs.readFileSync('kept', 'utf8')], [false, 'whole']);
for (const file of ['left', 'kept']) fs.writeFileSync(file, 'spoilt');`;

scenario(
  'a large repository keeps one check folder for a day, and cleans it for each card',
  { config: { checks: { test: 'node clean.js' } }, files: { ...files, kept: 'whole', 'clean.js': CHECK } },
  async (repo) => {
    for (const title of ['One', 'Two']) {
      const id = await repo.add(title);
      await repo.run();
      expect(repo.stored(id)).toMatchObject({ outcome: 'landed', attempt: 1 });
      expect(readdirSync(`${repo.root}.worktrees`)).toEqual(['junro-check-1']);
    }
    const project = await openProject(repo.root, '');
    utimesSync(`${lockFolder(project, 'junro-check-1')}.whole`, 1, 1);
    await removeCheckFolders(project);
    expect(existsSync(`${repo.root}.worktrees`)).toBe(false);
  },
);

scenario('removing a folder follows no link', { files: { 'mine/file': '' } }, async (repo) => {
  const [folder, link] = [join(repo.stage, 'folder'), join(repo.stage, 'link')];
  mkdirSync(join(folder, 'inner'), { recursive: true });
  for (const path of [join(folder, 'inner', 'link'), link])
    symlinkSync(join(repo.root, 'mine'), path, 'junction');
  await Promise.all([folder, link].map(removeFolder));
  expect([folder, link, join(repo.root, 'mine', 'file')].map(existsSync)).toEqual([false, false, true]);
});
