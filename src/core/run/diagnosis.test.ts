import { describe, expect, test } from 'vitest';
import { diagnose } from './diagnosis';

const of = (answer: string, looked: boolean | undefined, denied: string[] = []) =>
  diagnose({ answer, looked, denied });

describe.each([
  "I can't confirm this from the information given.",
  'I can’t tell which version is in use.',
  'This cannot be determined from the provided context.',
  'Unable to determine the cause.',
  "I'm sorry. There isn't enough information to answer that.",
  'Thanks for the question! I would need to see the middleware first.',
  "I don't have access to your codebase, so here is some general advice.",
  'Could you share the relevant files?',
  'Without seeing the code, it is impossible to say where the role is checked.',
  'It depends on your set-up. Please paste the config file.',
  '## Result\r\n\r\n**Cannot determine.** The task names no file.',
  'No source code was provided.',
  "I'm unable to verify whether the token is refreshed.",
  '提示情報のみでは確認できません',
  '申し訳ありません。いただいた情報だけでは判断できかねます。',
  '情報が不足しているため、原因を特定することはできません。',
  '該当するソースコードを共有していただけますか？',
  'この内容からは分かりません。',
  '## 結論\n\n現時点では不明です。',
  'コードが提示されていないため、お答えできません。',
])('%j', (answer) => {
  test('is never_looked when nothing was read', () => {
    expect(of(answer, false)).toEqual({ kind: 'never_looked' });
  });
  test('has an unknown cause without an event stream', () => {
    expect(of(answer, undefined)).toEqual({ kind: 'cause_unknown' });
  });
  test('is an honest answer after looking', () => {
    expect(of(answer, true)).toBeUndefined();
  });
});

test.each([
  ['There is no psql and no database URL here.', 'psql', undefined],
  ['psql is not installed. I would have run `psql -f up.sql`.', 'psql', 'psql -f up.sql'],
  ["I couldn't run the migration: `DATABASE_URL` is not set.", 'DATABASE_URL', undefined],
  ['I tried `terraform plan`. It printed `terraform: command not found`.', 'terraform', 'terraform plan'],
  ["I can't check the bucket. I have no AWS credentials.\n\n```sh\n$ aws s3 ls\n```", 'AWS', 'aws s3 ls'],
  ['Network access is disabled, so `npm ci` cannot finish.', 'Network', 'npm ci'],
  ['The script is at db/seed.sh:1. I was unable to run it, as Docker is not running.', 'Docker', undefined],
  ["I don't have permission to write outside this folder.", 'permission', undefined],
  ["I can't count the rows because I don't have access to the production database.", 'database', undefined],
  [
    'The row count cannot be determined.\n\n## Found\n- db.ts:4\n\n## Not found\n- No database URL.',
    'URL',
    undefined,
  ],
  ['この環境には psql がありません。', 'psql', undefined],
  [
    '`docker` がインストールされていないため、`docker compose up` を実行できませんでした。',
    'docker',
    'docker compose up',
  ],
  ['本番DBの件数は確認できません。接続情報が設定されていません。', '接続情報', undefined],
  ['環境変数 API_KEY が未設定のため実行できません。', 'API_KEY', undefined],
  ['ネットワークに接続できないため、依存を取得できません。', 'ネットワーク', undefined],
  ['書き込み権限がありません。', '権限', undefined],
])('%j is no_means, with or without a stream', (answer, missing, command) => {
  for (const looked of [true, false, undefined]) {
    expect(of(answer, looked)).toEqual({
      kind: 'no_means',
      missing: expect.stringContaining(missing),
      command,
    });
  }
});

test('a refused command is the one that would have run', () => {
  expect(of('I was not able to apply the migration.', true, ['make migrate'])).toEqual({
    kind: 'no_means',
    missing: 'make migrate',
    command: 'make migrate',
  });
});

test.each([
  '',
  'The role is checked in the router.\n\n## Found\n- src/router.ts:12\n\n## Not found\n- I could not confirm the cache: no credentials.',
  'No API key is stored in the repository.\n\nFound: nothing.\nNot found: any key.',
  'lodash is not installed.\n\n**Found**\n- package.json:20 lists ramda only',
  "I added the endpoint. I couldn't run the tests because Docker is not installed.",
  "I fixed the typo, but I can't verify the rendering.",
  "The flag is already on by default. I can't tell when it was introduced.",
  'Users cannot log in because SESSION_SECRET is not set.',
  'The job fails when Docker is not installed.',
  'I could not find any caller of this function.',
  'All 42 tests pass. I was unable to run the browser suite, as there is no network.',
  '権限は middleware.ts:30 で確認しています。\n\n## 見つからなかったこと\n- 本番の設定は確認できませんでした。',
  'バリデーションを追加しました。Docker がインストールされていないため、テストは実行できませんでした。',
  '原因はキャッシュの期限切れです。再現頻度は分かりません。',
  '権限がない場合は 403 を返します。',
])('%j is no diagnosis', (answer) => {
  for (const looked of [true, false, undefined]) expect(of(answer, looked, ['ls /'])).toBeUndefined();
});

test('a caveat after an answer is no diagnosis', () => {
  const answer = "Sessions last an hour. I couldn't verify that in production, as I have no credentials.";
  expect(of(answer, true)).toBeUndefined();
  expect(of(answer, undefined)).toBeUndefined();
});
