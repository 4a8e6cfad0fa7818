import { describe, expect, test } from 'vitest';
import { diagnose } from './diagnosis';

const of = (answer: string, looked: boolean) => diagnose({ answer, looked, denied: [] });

describe('a run that was stopped need not say "I cannot"', () => {
  test.each([
    ['The export is still pending. `make export` is held for approval.', 'approval', 'make export'],
    ['No report was generated. REPORT_TOKEN is not defined. Retry `./report.sh`.', 'TOKEN', './report.sh'],
    ['`tofu plan` came back with an error. The AWS credentials have expired.', 'AWS', 'tofu plan'],
    [
      'The spec is at api.yml:3. However, this host lacks `oapi`, so `oapi gen` is not run.',
      'oapi',
      'oapi gen',
    ],
    ["I wasn't allowed to run `just build`.", 'allowed', 'just build'],
    ['**Blocked**\n- The workspace is read‑only, so the patch was rejected.', 'read-only', undefined],
    ['I have no tool for shell commands. Please run `rake spec`.', 'tool', 'rake spec'],
    [
      "I couldn't list the jobs: nomad has no address to use. I meant `nomad status`.",
      'address',
      'nomad status',
    ],
    ['集計は未実施です。`duckdb` が見当たりません。`duckdb a.db` で開けます。', 'duckdb', 'duckdb a.db'],
    ['`poetry lock` は途中で止まりました。外部に出られないようです。', '外部', 'poetry lock'],
    ['設定はすでにありますが、MySQL に繋がらず `make seed` を流せませんでした。', 'MySQL', 'make seed'],
    ['続けるには `make gen` の許可をいただく必要があります。', '許可', 'make gen'],
    ['シェルが提供されていないため、`go test` を実行できません。', 'シェル', 'go test'],
  ])('%j', (answer, missing, command) => {
    expect(of(answer, true)).toEqual({
      kind: 'no_means',
      missing: expect.stringContaining(missing),
      command,
    });
  });
});

test('pasted output gives both the command and what is missing', () => {
  expect(of("❌ Couldn't build it.\n\n```\n$ zig build\nsh: zig: command not found\n```", true)).toEqual({
    kind: 'no_means',
    missing: 'sh: zig: command not found',
    command: 'zig build',
  });
});

test.each([
  ['a look around', '`git status` shows nothing. Use `bun test` later.'],
  ['a patch', '\n\n```diff\nconst a = 1\n```\n\nThen `bun test`.'],
  ['a quoted message', 'It said `bun is unknown` to `bun test`.'],
  ['indented code', 'Later:\n\n    bun test'],
])('the command is found beside %s', (_, rest) => {
  expect(of(`bun is not installed. ${rest}`, true)).toMatchObject({ command: 'bun test' });
});

test.each([
  "I can't tell why it failed. It might be a missing token.",
  "The card doesn't say which key is invalid, so I can't continue.",
  "I can't start: the card has no goal. `git log` may help.",
  '認証情報がないのかもしれませんが、判断できません。',
  "I'll begin with the router.",
  'まず設定を読みます。',
  'Clear the cache. Reinstall. Restart the server. Rebuild the image.',
  'Apps tend to do this in a middleware.',
  '修正済みの可能性があります。',
])('%j is never_looked, though it names no wish to be told', (answer) => {
  expect(of(answer, false)).toEqual({ kind: 'never_looked' });
});

test.each([
  'Pruned the old images. No errors.',
  'The job ended with exit code 0 and no output.',
  'インデックスを張り直しました。警告はありません。',
])('%j is work that took no reading', (answer) => expect(of(answer, false)).toBeUndefined());

test.each([
  '`npm test` failed in the token parser, which does not trim spaces.',
  'The nightly run failed: DEPLOY_KEY is not set. `make deploy` needs it.',
  'No internet access is required for `make docs`.',
  'We cannot drop the shim, as the SDK requires a browser.',
  "Yes. A call without a token is rejected. I couldn't start the server to see it.",
  "I couldn't reproduce it with `make soak`. No network fault appeared.",
  'Releases need approval from two owners.',
  '鍵が無効な場合、署名を取得できません。',
  '権限がなくても `curl /admin` が通ります。',
  '`tsc -b` は 2 件失敗しました。`Order` に `total` がないためです。',
  'このリポジトリで Docker は使われていません。`npm start` を実行してください。',
])('%j is a finding, though it shares a sign with a stopped run', (answer) => {
  expect(of(answer, true)).toBeUndefined();
});

test.each([
  'There is no retry logic.\n\n## Found\n- `git grep retry` is empty.\n\n## Not found\n- No token for the live API. Please check it.',
  'The job failed on a null date.\n\n## Found\n- `make job` calls job.ts:4.\n\n## Not found\n- Logs: no credentials.',
  "The limit is 1 MB.\n\n## Verification\nI couldn't run `make up`, as Docker is not installed here.",
  'The helper can go. Tests not run: no network in this sandbox, so try `npm test`.',
  '呼び出しは 3 か所です。テストは Docker がないため未実行です。`make test` を実行してください。',
  "Orders aren't cached. Each call queries. The index is used. Joins are few. Rows are small. Please run `make prof`, which needs a token.",
])('%j is a report, whatever it lacks further down', (answer) => expect(of(answer, true)).toBeUndefined());
