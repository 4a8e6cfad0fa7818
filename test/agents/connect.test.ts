import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { connectClient } from '../../src/app/agents/connect';
import { launcherCommand, writeLaunchers } from '../../src/app/agents/launchers';
import { openProject } from '../../src/app/project';
import { capture } from '../../src/process/spawn';
import { DIST } from '../integration/support/repo';
import { become } from './direct';
import { program } from './machine';
import { done } from './mock-model';
import { projectWith } from './project';

/** A chat as its user starts it, with nothing about Junro but the approval of its tools. */
const CHATS = {
  claude: ['-p', '--allowedTools', 'mcp__junro'],
  codex: ['exec', '-c', 'mcp_servers.junro.required=true', '-'],
};

async function connected(agent, script) {
  const repo = await projectWith(script);
  become(repo.env);
  const programs = join(repo.stage, "the editor's storage");
  cpSync(DIST, programs, { recursive: true });
  const project = await openProject(repo.root, programs);
  await connectClient(project, agent);
  return { repo, project };
}

describe.each(['claude', 'codex'] as const)('%s, once connected,', (agent) => {
  test("finds the project's board, also when the editor that connected it has moved", async () => {
    const { repo, project } = await connected(agent, [
      { mcp: 'list_cards', input: {} },
      { say: 'One card.' },
    ]);
    await connectClient(project, agent);
    await writeLaunchers(project.programs, join(repo.stage, 'an editor that has gone'));
    await repo.add('Greet the visitor');

    await capture([program(agent), ...CHATS[agent]], { cwd: repo.root, input: 'What is ready?' });
    expect(repo.requests.at(-1)).toContain('Greet the visitor');
  });

  test('has only the asking tools inside a run, and what it adds there waits for approval', async () => {
    const { repo } = await connected(agent, [
      { mcp: 'add_cards', input: { cards: [{ title: 'Greet in Japanese' }] } },
      { write: 'hello.txt', content: 'hello' },
      done('Greeted.'),
    ]);
    const id = await repo.add('Greet');
    await repo.junro('run', '--auto', '--agent', agent);

    expect((await repo.lastRun(id)).outcome).toBe('landed');
    expect(await repo.junro('ready')).toMatchObject([{ title: 'Greet in Japanese', unapproved: true }]);
    expect(repo.requests[0]).not.toContain('claim_card');
  });
});

test("a run that Codex starts has the person's environment, or says why it cannot start", async () => {
  const claim = [{ mcp: 'claim_card', input: {} }, { say: 'Claimed.' }];
  const repo = await projectWith([...claim, ...claim], {
    config: { setup: 'echo "$SHOP_SDK $JAVA_HOME" > "$HOME/seen.txt"' },
  });
  become({ ...repo.env, SHOP_SDK: 'private-value' });
  const project = await openProject(repo.root, join(repo.stage, 'programs'));
  cpSync(DIST, project.programs, { recursive: true });
  const id = await repo.add('Greet');
  const chat = CHATS.codex.toSpliced(1, 0, '-c', 'mcp_servers.junro.default_tools_approval_mode="approve"');
  const codex = (args, env = {}) =>
    capture([program('codex'), ...args], { cwd: repo.root, input: 'Go', env });

  await writeLaunchers(project.programs);
  await codex(['mcp', 'add', 'junro', '--', ...launcherCommand(project.programs), 'mcp']);
  await codex(chat);
  expect(repo.requests.at(-1).match(/function_call_output.{0,600}/)?.[0]).toContain('env_vars');
  expect((await repo.show(id)).runs).toEqual([]);

  await connectClient(project, 'codex');
  // A name is kept when Codex is connected again from a place that lacks it.
  become({ SHOP_SDK: undefined });
  await connectClient(project, 'codex');
  await codex(chat, { SHOP_SDK: 'private-value', JAVA_HOME: 'set-later' });
  expect(repo.read(join(repo.env.HOME, 'seen.txt'))).toBe('private-value set-later\n');
  expect(repo.read(join(repo.env.HOME, '.codex/config.toml'))).not.toContain('private-value');
});
