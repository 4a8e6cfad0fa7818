import { expect, test } from 'vitest';
import { done } from './mock-model';
import { projectWith } from './project';

const WRITE = { write: 'hello.txt', content: 'hello' };

test.each(['claude', 'codex', 'takt'])(
  "%s meets its subscription's limit, and says when it ends",
  async (agent) => {
    const reset = Math.ceil(Date.now() / 60_000 + 120) * 60;
    const headers = {
      'anthropic-ratelimit-unified-status': 'rejected',
      'anthropic-ratelimit-unified-reset': `${reset}`,
      'anthropic-ratelimit-unified-representative-claim': 'five_hour',
    };
    const repo = await projectWith([
      WRITE,
      { status: 429, headers, error: { type: 'usage_limit_reached', code: null, resets_at: reset } },
    ]);
    Object.assign(repo.env, {
      ANTHROPIC_API_KEY: undefined,
      CLAUDE_CODE_OAUTH_TOKEN: 'dummy',
      TZ: 'Asia/Tokyo',
    });
    const id = await repo.add('Greet');
    await repo.cli(['run', '--agent', agent]);

    const resetsAt = (agent === 'codex' ? reset + 60 : reset) * 1000;
    expect(repo.board().cards[0].runs[0].cause).toMatchObject({ kind: 'quota', agent, resetsAt });
    expect((await repo.junro('ready')).map(({ id }) => id)).toEqual([id]);
  },
);

test("Gemini CLI's loop is a failed attempt, and the next one is told why", async () => {
  const repo = await projectWith([
    (request) => (request.includes('Loop detected, stopping') ? done('Greeted.') : WRITE),
  ]);
  const id = await repo.add('Greet');
  await repo.junro('run', '--agent', 'gemini');

  expect(repo.board().cards[0].runs[0]).toMatchObject({
    outcome: 'landed',
    attempt: 2,
    returns: { partial: 1 },
  });
  expect((await repo.cli(['log', id])).stdout).toContain('Loop detected');
});

test('an edit that Claude Code refuses reaches the log, the reviewer and the person', async () => {
  const repo = await projectWith([
    { write: '.vscode/settings.json', content: '{}' },
    WRITE,
    done('Greeted.'),
  ]);
  const id = await repo.add('Greet');
  await repo.junro('run', '--agent', 'claude');

  expect((await repo.cli(['log', id])).stdout).toContain('Not allowed to edit: .vscode/settings.json');
  expect(repo.reviews[0]).toMatch(/Refused edits.*\.vscode\/settings\.json/);
  expect((await repo.cli(['digest'])).stdout).toContain(
    'refused its edits to these files: .vscode/settings.json',
  );
});
