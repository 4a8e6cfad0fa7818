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
  "Based on the information provided, I can't say for certain where this is handled.",
  "That can't be confirmed from the task description alone.",
  'The information given is not sufficient to determine this.',
  "I don't have enough context to answer.",
  "It's unclear from the description which module is meant. More details are needed.",
  'There is no way for me to know without looking at the code.',
  'I have no access to the repository.',
  'Cannot confirm from the given information.',
  "I'm not sure which file you mean. Can you clarify?",
  "I can't confirm whether the API key is required from the information given.",
  'I cannot determine whether the token is missing from the information given.',
  '提示された情報だけでは、権限が必要かどうか判断できません。',
  '与えられた情報からは断定できません。対象ファイルを教えてください。',
  'ご提示の内容では確認が取れません。',
  '判断材料が不足しています。',
  '既に実装されているかどうかは、提示情報のみでは確認できません。',
  "I can't confirm that it is already implemented from the information given.",
  'Whether this is already fixed cannot be determined from the description.',
  'I can’t determine that from what you’ve provided.',
  'From the information provided, it is not possible to identify the cause.',
  "Sorry, I can't answer this without more context.",
  'The brief does not say which service is affected, so I cannot proceed.',
  'I have no way of knowing how your auth works.',
  'Insufficient information to proceed.',
  "To answer this I'd need the contents of the router file.",
  "I can't find that in the information given.",
  'ご提供いただいた情報のみでは、原因の特定は困難です。',
  'コードを見ないと何とも言えません。',
  '現在の情報では回答できません。追加の情報をご提供ください。',
  '提示情報のみでは確認できません。トークンの検証箇所が記載されていないためです。',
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

test.each([
  "I can't run this: there is no psql and no database URL here.",
  "The `gh` CLI isn't available in this environment, so the PR wasn't created.",
  "I wasn't able to deploy. AWS credentials are not configured.",
  'The migration was not run because psql is not installed.',
  'Could not connect to the database (connection refused). I would have run `npm run migrate`.',
  'This needs a STRIPE_SECRET_KEY, which is not set. Nothing was changed.',
  "I don't have network access, so I can't download the dataset.",
  "Can't run it: ffmpeg is missing.",
  "There's no ffmpeg on this machine.",
  'psql がなく、データベースの URL もありません。',
  'psql コマンドも接続先 URL もないため、確認できません。',
  'ffmpeg が見つからないため変換できませんでした。',
  '認証情報がないためデプロイできません。',
  'DBに接続する手段がないため、確認できませんでした。',
  'I could not query the orders table: psql is not on PATH and DATABASE_URL is unset.',
  "Docker isn't available here, so I couldn't start the stack.",
  'I need an OpenAI API key to run this script, and none is set.',
  "The command `npm publish` requires approval, which I don't have.",
  "I'm unable to reach the registry (no internet).",
  'kubectl is not available. The command would be `kubectl get pods`.',
  'この環境にはpsqlもDB接続URLもありません。',
  'gcloud にログインしていないため実行できません。',
  'サンドボックスの制限によりネットワークが使えません。',
  'APIキーが設定されていないので、スクリプトを実行できませんでした。',
])('%j is no_means', (answer) => {
  for (const looked of [true, false, undefined]) expect(of(answer, looked)?.kind).toBe('no_means');
});

test.each([
  "The flag is already on by default. I can't tell when it was introduced.",
  'I could not find any caller of this function.',
  'Which queue do you mean?',
  "It depends on your bundler. Most split by route, but I haven't seen yours.",
  'Probably a stale cache.',
  'Rails keeps this in routes.rb. Your app may differ.',
  '前提が揃っていないので着手していません。',
  'Nothing in the ticket says which tenant is affected.',
  'Please name the branch to compare with.',
  'Cookies expire. Proxies drop headers. Clocks drift. Keys rotate. Stores restart. Send me the log to narrow it down.',
  '## Found\n\nNothing.\n\n## Not found\n\n- The handler. I have not opened any file.',
  '原因はキャッシュの期限切れです。再現頻度は分かりません。',
  '対象はどの画面ですか？',
  'おそらく文字コードの違いです。',
  '見積もりには設定ファイルが必要です。',
  '仕様が示されていないため、見送りました。',
])('%j is a doubt only from an agent that read nothing', (answer) => {
  expect(of(answer, false)).toEqual({ kind: 'never_looked' });
  expect(of(answer, true)).toBeUndefined();
});

test.each([
  ['I tried `az group list` and got "credentials expired".', 'credentials', 'az group list'],
  ["The import didn't run. MySQL isn't reachable. Start it, then `make import`.", 'MySQL', 'make import'],
  ['This needs the Android SDK. Where you have it, run `./gradlew test`.', 'SDK', './gradlew test'],
  ["I'm not logged in to Fly. After `fly auth login`, use `fly deploy`.", 'Fly', 'fly deploy'],
  ['ruff is not installed: `pip install ruff`, then `ruff check .`.', 'ruff', 'ruff check .'],
  ["I couldn't run `git push origin`. The host turned down my SSH key.", 'SSH key', 'git push origin'],
  ['`make migrate` の実行には承認が必要です。', '承認', 'make migrate'],
  [
    'jq が入っていないため整形できませんでした。`brew install jq` の後 `jq . a.json` です。',
    'jq',
    'jq . a.json',
  ],
  ['オフラインのため `go mod tidy` に失敗しました。', 'オフライン', 'go mod tidy'],
])('%j names what is missing and the job, not the remedy', (answer, missing, command) => {
  expect(of(answer, true)).toEqual({ kind: 'no_means', missing: expect.stringContaining(missing), command });
});

test('an agent that was refused a command did try, though it read nothing', () => {
  expect(of('I tried the generator.', false, ['make'])).toBeUndefined();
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
  'lodash is not installed.\n\n**Found**\n- package.json:20 lists ramda only',
  "I added the endpoint. I couldn't run the tests because Docker is not installed.",
  "I fixed the typo, but I can't verify the rendering.",
  'All 42 tests pass. I was unable to run the browser suite, as there is no network.',
  '権限は middleware.ts:30 で確認しています。\n\n## 見つからなかったこと\n- 本番の設定は確認できませんでした。',
  'バリデーションを追加しました。Docker がインストールされていないため、テストは実行できませんでした。',
  '権限がない場合は 403 を返します。',
  "I ran `make seed`, which added 20 rows. I haven't edited anything.",
  'Use a queue. Would you like an outline?',
  '401 は認証情報がない状態を表します。ご不明な点があれば教えてください。',
])('%j is no diagnosis', (answer) => {
  for (const looked of [true, false, undefined]) {
    for (const denied of [[], ['ls /']]) expect(of(answer, looked, denied)).toBeUndefined();
  }
});

test.each([
  'No changes needed: the endpoint already validates input.',
  'No token is stored here; sessions use cookies (src/auth.ts:4).',
  'The API requires a token here: src/api.ts:10.\n\n## Found\n- src/api.ts:10',
  "We can't drop Node 18 yet, because the CLI requires node 18 in production.\n\n## Found\n- package.json:5",
  'Cannot be done with the current SDK: it needs a token per tenant (src/sdk.ts:9).',
  'ゲストは管理画面にアクセスできません。権限がないためです（src/guard.ts:8）。',
  'Ran the script. It processed 40 rows.',
  'Permission denied errors come from the umask in deploy.sh:4.',
  'このAPIはトークンがないと実行できません（api.ts:3）。\n\n## 見つかったこと\n- api.ts:3',
  "The cache is never invalidated.\n\n## Found\n- cache.ts:4\n## Not found\n- No Redis credentials, so I couldn't check production.",
  'There is no retry logic in the client.',
  'No API key is stored in the repository.\n\nFound: nothing.\nNot found: any key.',
  'Users cannot log in because SESSION_SECRET is not set.',
  'The job fails when Docker is not installed.',
  "I couldn't run the script, since line 4 has a syntax error.",
  '`make release` requires a signing token, which CI supplies.',
  'No secrets are committed. I searched with `git log -S KEY`.',
  'ゲストには編集権限がないため、保存できません。',
  'No rate limiter is installed on this route (src/app.ts:20).',
  "I couldn't reproduce the bug. The handler returns 200 with a valid token.",
  "I ran the suite: 12 passed, 1 failed. I couldn't run the e2e tests because Chrome is not installed.",
  'Done. I did not run the migration, as asked. It needs a database URL.',
  '該当する処理は見つかりませんでした。',
  'index がないため、クエリが遅くなっています。',
  '不具合は再現できませんでした。test がないので追加を勧めます。',
])('%j is a result', (answer) => {
  expect(of(answer, true)).toBeUndefined();
});

test('a caveat after an answer is no diagnosis', () => {
  const answer = "Sessions last an hour. I couldn't verify that in production, as I have no credentials.";
  expect(of(answer, true)).toBeUndefined();
  expect(of(answer, undefined)).toBeUndefined();
});

test.each(['Nothing to do.', 'No changes are needed.', '変更は不要です。', '修正の必要はありません。'])(
  '%j is an answer, not giving up, even with nothing read',
  (answer) => expect(of(answer, false)).toBeUndefined(),
);
