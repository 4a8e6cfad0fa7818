import { chmodSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openProject } from '../../../src/app/project';
import { addCards } from '../../../src/core/board/edits';
import { PERSON } from '../../../src/core/board/journal';
import { identify } from '../../../src/process/identity';
import { AGENT, DIST, eventually, makeRepo } from './repo';

/** The shell command that passes through a gate: see gate.cjs. */
export const gate = (name) => `node "${join(__dirname, 'gate.cjs')}" ${name}`;

export const isAlive = async (pid) => (await identify(Number(pid))) !== undefined;

/**
 * A test with a repository of its own, run alongside its neighbours. `posix` marks one that needs signals or a
 * shell script in place of a program. With `claude`, the scripted agent also stands in for Claude Code.
 */
export function scenario(name, ...rest) {
  const body = rest.pop();
  const { posix = false, claude = false, ...options } = rest[0] ?? {};
  test.skipIf(posix && process.platform === 'win32').concurrent(name, ({ onTestFinished }) => {
    const repo = withControls(makeRepo({ ...options, onFinished: onTestFinished }));
    if (claude) repo.configure({ agents: { claude: { command: [process.execPath, AGENT, repo.stage] } } });
    return body(repo);
  });
}

function withControls(repo) {
  const staged = (name) => join(repo.stage, name);
  const card = (id) => repo.board().cards.find((each) => each.id === id);
  const visits = (name) =>
    (repo.has(staged(`${name}.visits`)) ? repo.read(staged(`${name}.visits`)) : '')
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  return Object.assign(repo, {
    card,
    /** In this process, which spares some two hundred starts of the CLI. */
    async add(title, { does = undefined, ...fields } = {}) {
      const { store } = await openProject(repo.root, DIST);
      const input = { title, workflow: 'build', origin: { kind: 'person' as const }, ...fields };
      const [{ id }] = await store.update((board) =>
        addCards(board, [input], { who: PERSON, at: Date.now() }),
      );
      if (does !== undefined) repo.script(id, does);
      return id;
    },
    /** The card's newest run as stored, read without starting a command that might mend it. */
    stored: (id) => card(id).runs.at(-1),
    ended: (id) => eventually(() => expect(repo.stored(id)?.outcome).toBeDefined()),
    visits,
    hold: (name) => repo.write(staged(`${name}.hold`), ''),
    release: (name) => rmSync(staged(`${name}.hold`)),
    reached: (name, times = 1) => eventually(() => expect(visits(name).length).toBeGreaterThanOrEqual(times)),
    childPid: () => repo.read(staged('child.pid')),
    configure(changes) {
      const config = JSON.parse(repo.read('.junro/config.json'));
      const agents = { ...config.agents, ...changes.agents };
      repo.write('.junro/config.json', JSON.stringify({ ...config, ...changes, agents }));
    },
    program(file, script) {
      repo.write(file, `#!/bin/sh\n${script}\n`);
      chmodSync(file, 0o755);
    },
    hook: (name, script) => repo.program(join(repo.root, '.git/hooks', name), script),
    /** The words of a command that must be refused. */
    async refusal(...args) {
      const { code, stderr } = await repo.cli(args);
      expect(code, stderr).toBe(1);
      return stderr;
    },
    landed: (file) => repo.git('show', `junro/landed:${file}`),
    /** Waits until the card's worktree is gone. */
    removed: (id) => eventually(() => expect(repo.has(repo.worktree(id))).toBe(false)),
    /** How many commits on junro/landed are this card's. */
    landings: (id) => Number(repo.git('rev-list', '--count', `--grep=^Junro-Card: ${id}$`, 'junro/landed')),
    cardBranches: () => repo.git('for-each-ref', 'refs/heads/junro/card', 'refs/junro'),
  });
}
