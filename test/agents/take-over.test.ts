import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { DIST, eventually } from '../integration/support/repo';
import { blockOf } from './model-apis';
import { projectWith } from './project';

/** Runs `junro take-over` on a pseudo-terminal, for a person who has used both agents here before. */
function takeOver(repo, id) {
  const projects = { [repo.root]: { hasTrustDialogAccepted: true } };
  repo.write(join(repo.env.HOME, '.claude.json'), JSON.stringify({ hasCompletedOnboarding: true, projects }));
  appendFileSync(
    join(repo.env.HOME, '.codex/config.toml'),
    `[projects."${repo.root}"]\ntrust_level = "trusted"\n`,
  );
  const env = {
    ...repo.env,
    ANTHROPIC_API_KEY: undefined,
    ANTHROPIC_AUTH_TOKEN: 'dummy',
    TERM: 'xterm',
    CLI: join(DIST, 'cli.js'),
  };
  const terminal = spawn(
    'script',
    ['-qc', `stty rows 50 cols 120; exec node "$CLI" take-over ${id}`, '/dev/null'],
    { cwd: repo.root, env },
  );
  const closed = once(terminal, 'close');
  let screen = '';
  terminal.stdout.on('data', (bytes) => (screen += bytes));
  onTestFinished(async () => {
    terminal.kill('SIGKILL');
    await closed;
  });
  terminal.stdin.on('error', () => undefined);
  return {
    screen: () => stripVTControlCharacters(screen),
    async leave() {
      const pressing = setInterval(() => terminal.stdin.write('\x03'), 300);
      await closed.finally(() => clearInterval(pressing));
    },
  };
}

test.each(['claude', 'codex'])('Take Over resumes the session that %s had in its run', async (agent) => {
  const repo = await projectWith([
    { read: 'notes.md' },
    { say: `NOTHING-TO-CHANGE\n${blockOf({ outcome: 'done' })}` },
  ]);
  const id = await repo.add('Greet');
  await repo.junro('run', '--agent', agent);
  const { screen, leave } = takeOver(repo, id);
  await eventually(() => expect(screen()).toContain('NOTHING-TO-CHANGE'));
  await leave();
  expect(repo.requests).toHaveLength(2);
  expect((await repo.show(id)).group).toBe('running');
});
