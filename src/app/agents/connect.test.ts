import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'jsonc-parser';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openProject } from '../project';
import { connectClient } from './connect';
import { launcherCommand } from './launchers';

async function cursorWith(text) {
  const home = mkdtempSync(join(tmpdir(), 'junro-connect-'));
  vi.stubEnv('HOME', home).stubEnv('USERPROFILE', home);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(home, { recursive: true });
  });
  const file = join(home, '.cursor', 'mcp.json');
  mkdirSync(join(home, '.cursor'));
  writeFileSync(file, text);
  return { project: await openProject(home, join(home, 'programs')), read: () => readFileSync(file, 'utf8') };
}

test("connecting Cursor keeps the person's other servers and comments", async () => {
  const { project, read } = await cursorWith(
    '{\r\n  // mine\r\n  "mcpServers": { "other": { "command": "x" } }\r\n}',
  );
  await connectClient(project, 'cursor');
  const { other, junro } = parse(read()).mcpServers;
  expect([junro.command, ...junro.args]).toEqual([
    ...launcherCommand(project.programs),
    'mcp',
    '-C',
    '${workspaceFolder}',
  ]);
  expect(other).toEqual({ command: 'x' });
  expect(read()).toContain('// mine');
});

test('a file that cannot be parsed is refused and left alone', async () => {
  const { project, read } = await cursorWith('{ "mcpServers": ');
  await expect(connectClient(project, 'cursor')).rejects.toThrow('invalid-config');
  expect(read()).toBe('{ "mcpServers": ');
});
