import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { newFolder } from '../fixtures/run';
import { isPermitted } from './permission';
import { ToolCall } from './tool-call';

/** The agent works in `work`, which has a link `out` to its parent and a broken link, and may read `runs`. */
async function permits(call: object, edits: boolean) {
  const root = newFolder();
  const [folder, readable] = [join(root, 'work'), join(root, 'runs')];
  for (const each of [folder, readable]) mkdirSync(each);
  symlinkSync(root, join(folder, 'out'), 'junction');
  symlinkSync(join(root, 'gone'), join(folder, 'broken'), 'junction');
  const mcp = { command: 'node', args: [], env: {} };
  const task = { folder, readable, edits, mcp, allowedCommands: ['npm test', 'cat ../notes'] };
  return isPermitted(ToolCall.parse({ toolCallId: '1', ...call }), task);
}

const at = (kind: string, ...paths: string[]) => ({ kind, locations: paths.map((path) => ({ path })) });
const run = (command: unknown, more = {}) => ({ kind: 'execute', rawInput: { command, ...more } });

test.each([
  [at('edit', 'new/deep/a.ts'), true, false],
  [{ kind: 'edit', content: [{ type: 'diff', path: '..a' }] }, true, false],
  [at('delete', 'a.ts'), true, false],
  [at('edit'), false, false],
  [at('move', 'a.ts', '../a.ts'), false, false],
  [at('edit', '../work-2/a.ts'), false, false],
  [at('edit', '../runs/a.md'), false, false],
  [at('edit', 'out/a.ts'), false, false],
  [at('edit', 'out/../a.ts'), false, false],
  [at('edit', 'broken'), false, false],
  [at('edit', '.Git/config'), false, false],
  [at('read', 'a.ts', '../runs/a.md'), true, true],
  [at('search', '..'), false, false],
  [at('fetch'), false, true],
  [at('switch_mode'), false, false],
  [run('npm test -- a'), true, false],
  [run(['bash', '-lc', 'ls && npm test']), true, false],
  [run(['npm', 'test', 'a; b']), true, false],
  [run(['npm test']), false, false],
  [run('npm test', { workdir: '..' }), false, false],
  [run('git log'), true, true],
  [{ ...at('execute', '..'), ...run('cd .. && npm test') }, false, false],
  [{ ...at('execute', '..'), ...run('cat ../notes') }, true, false],
  [{ kind: 'execute', title: 'npm test' }, true, false],
  [{ kind: 'execute', title: 'ls the folder' }, false, false],
  [{ kind: 'other', title: 'mcp__junro__add_cards' }, true, true],
  [{ title: 'get_card (junro MCP Server)' }, true, true],
  [{ kind: 'other', title: 'mcp__mail__send' }, false, false],
  [{ ...run('touch a'), title: 'junro_get_card' }, false, false],
])('%j: when editing %s, when reading %s', async (call, editing, reading) => {
  expect([await permits(call, true), await permits(call, false)]).toEqual([editing, reading]);
});
