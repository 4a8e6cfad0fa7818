import { expect, test } from 'vitest';
import { connect } from './support/mcp-client';
import { makeRepo } from './support/repo';

const ja = { env: { JUNRO_LANG: 'ja' } };

test('the language comes from JUNRO_LANG, or else the locale', async () => {
  const repo = makeRepo({ git: false });
  for (const [env, heading] of [
    [{ LANG: 'ja_JP.UTF-8' }, '使い方:'],
    [{ LANG: 'ja_JP.UTF-8', JUNRO_LANG: 'en' }, 'Usage:'],
    [{ LANG: 'ja_JP.UTF-8', LC_ALL: 'C' }, 'Usage:'],
    [{ LANG: 'en_US.UTF-8', LC_ALL: '', LC_MESSAGES: 'ja_JP' }, '使い方:'],
    [{ LANG: 'en_US.UTF-8', JUNRO_LANG: 'JA' }, '使い方:'],
    [{ LANG: 'jam_JM' }, 'Usage:'],
  ])
    expect((await repo.cli(['--help'], { env })).stdout.split(' ')[0], JSON.stringify(env)).toBe(heading);
});

test('text and refusals are in Japanese, and JSON is the same as in English', async () => {
  const repo = makeRepo();
  const first = await repo.add('タグを保存する');
  const second = await repo.add('タグで絞り込む', { after: [first] });

  expect((await repo.cli(['list'], ja)).stdout).toMatch(new RegExp(`並列可能[^]*前提待ち[^]*前提 ${first}`));
  expect(await repo.cli(['claim', second, '--as', 'me'], ja)).toMatchObject({
    code: 1,
    stderr: `${second} は前提待ちのため開始できません。${first} の完了を待っています。\n`,
  });
  expect(JSON.parse((await repo.cli(['list', '--json'], ja)).stdout)).toEqual(await repo.junro('list'));
  expect(await (await connect(repo, ja)).refusal('get_card', { id: 'zz9' })).toContain('はありません');
});

test('help and wrong usage are in Japanese', async () => {
  const repo = makeRepo({ git: false });
  const headings = (await repo.cli(['inbox', '--help'], ja)).stdout.match(/^\S+( \S+)?:(?=\s)/gm);
  expect(headings).toEqual(['使い方:', 'オプション:', '共通オプション:', 'コマンド:']);
  for (const [args, words] of [
    [['lsit'], "'lsit' というコマンドはありません。\n(もしかして: list)"],
    [['list', '--nope'], "'--nope' というオプションはありません"],
    [['show'], "引数 'id' が必要です"],
    [['show', 'a', 'b'], '1 個のところ 2 個'],
    [['claim'], "オプション '--as <name>' が必要です"],
    [['claim', '--as'], "'--as <name>' には値が必要です"],
    [['run', '--parallel', '1.5'], "'1.5' は使えません。整数を指定してください。"],
  ])
    expect(await repo.cli(args, ja)).toMatchObject({ code: 2, stderr: expect.stringContaining(words) });
});

test('a runner speaks as the program that started it', async () => {
  const repo = makeRepo();
  const id = await repo.add('Vendor a library', {
    does: "write('lib/a.txt', 'a'); git('-C', 'lib', 'init'); git('-C', 'lib', 'remote', 'add', 'origin', '../upstream'); git('-C', 'lib', 'add', '.'); git('-C', 'lib', 'commit', '-m', 'a');",
  });
  await repo.cli(['run', '--agent', 'test'], { env: { LANG: 'ja_JP.UTF-8' } });
  expect(repo.sessions(id)[1].brief).toContain('独立した Git リポジトリ');
});
