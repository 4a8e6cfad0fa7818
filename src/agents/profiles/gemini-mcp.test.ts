import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { newFolder, taskOf } from '../fixtures/run';
import { gemini } from './gemini';

const mcp = { command: 'node', args: ['cli.js', 'mcp'], env: {} };
const ending = { kind: 'exited', code: 0 } as const;
const start = (folder: string, edits = true) =>
  gemini(['gemini']).prepare(taskOf({ folder, scratch: newFolder(), mcp, edits }));

test('the settings that a killed run left are taken back by the next', async () => {
  const folder = newFolder();
  await start(folder);
  const next = await start(folder);
  expect(readFileSync(join(folder, '.gemini/settings.json'), 'utf8')).toContain('cli.js');
  await next.conclude?.({ ending });
  expect(readdirSync(folder)).toEqual([]);
});

test.each(['settings.json', '.gitignore', 'styleguide.md'])(
  "the repository's own %s is left as it is",
  async (name) => {
    const home = join(newFolder(), '.gemini');
    mkdirSync(home);
    writeFileSync(join(home, name), 'own');
    await (await start(join(home, '..'))).conclude?.({ ending });
    expect(readdirSync(home)).toEqual([name]);
    expect(readFileSync(join(home, name), 'utf8')).toBe('own');
  },
);

test('nothing is written where research reads', async () => {
  const folder = newFolder();
  await start(folder, false);
  expect(existsSync(join(folder, '.gemini'))).toBe(false);
});
