import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, cpSync, readdirSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DIST, makeRepo } from './support/repo';

const eight = (each) => Promise.all(Array.from({ length: 8 }, (_, n) => each(n)));

describe('with 8 processes at once', () => {
  test('no card and no completion is lost', async () => {
    const repo = makeRepo();
    const ids = await eight(async (n) => {
      const mine = [await repo.add(`Card ${n}a`), await repo.add(`Card ${n}b`)];
      for (const id of mine) await repo.junro('done', id);
      return mine;
    });
    expect(new Set(ids.flat()).size).toBe(16);
    expect((await repo.junro('list')).done.map(({ id }) => id).sort()).toEqual(ids.flat().sort());
  });

  test('a claim has exactly one winner', async () => {
    const repo = makeRepo();
    const id = await repo.add('Wanted');
    const codes = await eight(async (n) => (await repo.cli(['claim', id, '--as', `agent${n}`])).code);
    expect(codes.toSorted()).toEqual([0, 1, 1, 1, 1, 1, 1, 1]);
    expect((await repo.show(id)).runs).toMatchObject([{ agent: `agent${codes.indexOf(0)}` }]);
  });
});

test.each([
  ['empty', () => '', 'damaged'],
  ['truncated', (text) => text.slice(0, text.length / 2), 'damaged'],
  ['wrong in one field', (text) => text.replace('"open"', '7'), 'cards.0.status'],
  ['from a newer release', (text) => text.replace('"format":3', '"format":99'), 'newer Junro'],
])('a board that is %s is reported, left as it is, and can be restored', async (_, damage, cause) => {
  const repo = makeRepo();
  const ids = [await repo.add('First'), await repo.add('Second')];
  const damaged = damage(repo.read(repo.boardFile));
  repo.write(repo.boardFile, damaged);

  for (const args of [['list'], ['add', 'Third']]) {
    expect(await repo.cli(args)).toMatchObject({ code: 1, stderr: expect.stringContaining(cause) });
  }
  expect(repo.read(repo.boardFile)).toBe(damaged);

  await repo.junro('restore');
  expect((await repo.junro('ready')).map(({ id }) => id)).toEqual(ids);
  const kept = readdirSync(dirname(repo.boardFile)).find((name) => name.includes('replaced'));
  expect(repo.read(join(dirname(repo.boardFile), kept))).toBe(damaged);
});

test('fields from a later release survive a change', async () => {
  const repo = makeRepo();
  const id = await repo.add('First');
  const board = repo.board();
  repo.write(
    repo.boardFile,
    JSON.stringify({ ...board, theme: 'x', cards: [{ ...board.cards[0], colour: 'red' }] }),
  );
  await repo.junro('pause', id);
  expect(repo.board()).toMatchObject({ theme: 'x', cards: [{ colour: 'red', paused: true }] });
});

test('the board moves with its repository', async () => {
  const repo = makeRepo();
  const id = await repo.add('First');
  renameSync(repo.root, (repo.root = join(repo.stage, 'moved')));
  expect(await repo.junro('add', 'Second', '--after', id)).toMatchObject({ id: 'sh2', group: 'blocked' });
});

// Windows has neither a file size limit nor folder modes to bring these about.
describe.skipIf(process.platform === 'win32')('when the board cannot be written', () => {
  const expectUnharmed = async (repo, before) => {
    expect(repo.read(repo.boardFile)).toBe(before);
    expect(readdirSync(`${repo.boardFile}.lock`)).toEqual([]);
    expect((await repo.junro('add', 'Later')).id).toBe('sh2');
  };

  test('a disk that fills in mid-write loses nothing', async () => {
    const repo = makeRepo();
    await repo.add('First', { body: 'x'.repeat(20_000) });
    const before = repo.read(repo.boardFile);
    const limited = [
      '-c',
      'ulimit -f 8; exec "$@"',
      'sh',
      process.execPath,
      join(DIST, 'cli.js'),
      'add',
      'Second',
    ];
    const { status, stderr } = spawnSync('sh', limited, { cwd: repo.root, env: repo.env, encoding: 'utf8' });
    expect({ status, stderr }).toEqual({
      status: 1,
      stderr: expect.stringContaining('Free some disk space'),
    });
    await expectUnharmed(repo, before);
  });

  test('a read-only folder can still be read, and a change says why it failed', async () => {
    const repo = makeRepo();
    await repo.add('First');
    const before = repo.read(repo.boardFile);
    // Root may write anywhere, so it plays another user, with a copy of the CLI that this user can read.
    const asNobody = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};
    cpSync(DIST, join(repo.stage, 'dist'), { recursive: true });
    chmodSync(repo.stage, 0o755);
    const cli = (...args) =>
      spawnSync(process.execPath, [join(repo.stage, 'dist/cli.js'), ...args], {
        cwd: repo.root,
        env: repo.env,
        encoding: 'utf8',
        ...asNobody,
      });

    execFileSync('chmod', ['-R', 'a-w', dirname(repo.boardFile)]);
    const [read, write] = [cli('ready'), cli('add', 'Second')];
    execFileSync('chmod', ['-R', 'u+w', dirname(repo.boardFile)]);
    expect(read).toMatchObject({ status: 0, stdout: expect.stringContaining('First') });
    expect(write).toMatchObject({ status: 1, stderr: expect.stringContaining('read-only') });
    await expectUnharmed(repo, before);
  });
});
