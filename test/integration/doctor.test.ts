import { join } from 'node:path';
import { expect, test } from 'vitest';
import { repoWithClaude } from './support/fake-claude';

async function doctor(repo, ...args) {
  const { code, stdout } = await repo.cli(['doctor', '--json', ...args]);
  const { findings } = JSON.parse(stdout);
  return {
    code,
    ...Object.fromEntries(findings.map(({ topic, state, text }) => [topic, `${state}: ${text}`])),
  };
}

test('a sound setup passes, an agent that is not in use is only noted, and nothing is written', async () => {
  const repo = repoWithClaude([]);
  expect(await doctor(repo)).toMatchObject({
    code: 0,
    Repository: 'ok: Work starts from main, and is committed as Test <test@example.com>.',
    Checks: 'ok: node check.js',
    claude: expect.stringMatching(/^ok: 2\.1\.0/),
    codex: expect.stringMatching(/^note: .*npm install -g @openai\/codex/),
  });
  expect(repo.has('.git/junro')).toBe(false);
  expect(await doctor(repo, '--agent', 'codex')).toMatchObject({
    code: 1,
    codex: expect.stringMatching(/^problem/),
  });
});

test('every problem is reported at once, each with its remedy', async () => {
  const repo = repoWithClaude([]);
  repo.write(join(repo.stage, '.gitconfig'), '[user]\nuseConfigOnly = true\n');
  repo.write(repo.boardFile, '{');
  repo.write('.junro/workflows/mine.yaml', 'attempts: many');
  repo.signal('signed-out');
  expect(await doctor(repo)).toMatchObject({
    code: 1,
    Repository: expect.stringMatching(/^problem: .*user\.name/),
    Board: expect.stringMatching(/^problem: .*junro restore/),
    Workflows: expect.stringMatching(/^problem: .*mine\.yaml/),
    claude: expect.stringMatching(/^problem: .*claude auth login/),
  });
});

test('a plain folder with no checks can run cards, with notes', async () => {
  expect(await doctor(repoWithClaude([], { git: false, config: { checks: {} } }))).toMatchObject({
    code: 0,
    Repository: expect.stringMatching(/^note: .*git init/),
    Checks: expect.stringMatching(/^note: .*review/),
  });
});
