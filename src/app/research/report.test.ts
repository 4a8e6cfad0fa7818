import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { boardOf } from '../../core/board/fixtures/boards';
import { openProject } from '../project';
import { runFile } from '../runs/run-files';
import { aboutLines } from './questions';
import { reportOf } from './report';
import { cardFor } from './research';
import { findMovedFile, followRename } from './threads';

const CART = 'export function total(items) {\n  return sum(items) * 1.1;\n}\n';
const FILES = {
  'src/cart.js': CART,
  'src/tax.js': 'const rate = 0.1;\n',
  'docs/release notes.md': '# Notes\n',
  'notes.md': 'Other\n',
  'docs/設計 メモ.md': 'メモ\n',
};

function write(file, text) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}

/** A repository with one question about `src/cart.js`. */
async function asked() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'junro test-')));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const git = (...args) =>
    execFileSync('git', [
      '-C',
      root,
      '-c',
      'user.name=t',
      '-c',
      'user.email=t@example.com',
      '-c',
      'commit.gpgsign=false',
      ...args,
    ]);
  for (const [path, text] of Object.entries(FILES)) write(join(root, path), text);
  for (const args of [
    ['init', '-q'],
    ['add', '.'],
    ['commit', '-qm', 'Start'],
  ])
    git(...args);
  const project = await openProject(root, '');
  const { body, origin } = cardFor({
    text: 'Why?',
    ...(await aboutLines(project, 'src/cart.js', CART, [2, 2])),
  });
  await project.store.update((board) => void (board.cards = boardOf({ a: { body, origin } }).cards));
  const card = async () => (await project.store.read()).cards[0];
  const cite = async (text) => {
    write(runFile(project, 'run', 'report.md'), text);
    const { references } = await reportOf(project, await card(), { id: 'run', startedAt: Date.now() });
    return references.map(({ start, end, file, fault }) => [text.slice(start, end), fault ?? file]);
  };
  return { root, git, project, card, cite };
}

test.each([
  ['It is in docs/release notes.md:1 today.', 'docs/release notes.md:1', 'docs/release notes.md'],
  ['- `docs/release notes.md:1`', 'docs/release notes.md:1', 'docs/release notes.md'],
  ['See **docs/release%20notes.md:1**', 'docs/release%20notes.md:1', 'docs/release notes.md'],
  ['詳細は「docs/設計 メモ.md:1」', 'docs/設計 メモ.md:1', 'docs/設計 メモ.md'],
  ['See 設計 メモ.md:1', '設計 メモ.md:1', 'docs/設計 メモ.md'],
  ['See ROOT/src/tax.js:1', 'ROOT/src/tax.js:1', 'src/tax.js'],
  ['`See src/tax.js:1`', 'src/tax.js:1', 'src/tax.js'],
  ['See the notes.md:1', 'notes.md:1', 'notes.md'],
  ['See src/old cart.ts:1', 'cart.ts:1', 'no-file'],
])('a path with spaces is read by the files that exist: %s', async (text, cited, file) => {
  const { root, cite } = await asked();
  expect(await cite(text.replace('ROOT', root))).toEqual([[cited.replace('ROOT', root), file]]);
});

test.each(['git', 'the editor', 'another program'])(
  'references follow the asked file when %s renames it',
  async (how) => {
    const { root, git, project, cite } = await asked();
    if (how === 'git') git('mv', 'src/cart.js', 'src/basket.js');
    else renameSync(join(root, 'src/cart.js'), join(root, 'src/basket.js'));
    if (how === 'the editor') await followRename(project, 'src/cart.js', 'src/basket.js');
    git('mv', 'src/tax.js', 'src/vat.js');
    const references = await cite('src/cart.js:2, cart.js:1, src/tax.js:1 and src/cart.js:9');
    expect(references.map(([, file]) => file)).toEqual([
      'src/basket.js',
      'src/basket.js',
      'src/vat.js',
      'no-line',
    ]);
  },
);

test('a guess at where a file went is not stored', async () => {
  const { root, project, card } = await asked();
  renameSync(join(root, 'src/cart.js'), join(root, 'src/similar.js'));
  expect(await findMovedFile(project, (await card()).origin)).toBe('src/similar.js');
  expect((await card()).origin.path).toBe('src/cart.js');
});
