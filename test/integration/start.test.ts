import { execFileSync } from 'node:child_process';
import {
  copyFileSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { DIST } from './support/repo';

test('compiled code is kept, and never used for another release or when it is cut short', () => {
  const folder = mkdtempSync(join(tmpdir(), 'junro-start-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  copyFileSync(join(DIST, 'cli.js'), join(folder, 'cli.js'));
  const release = (name) => writeFileSync(join(folder, 'commands.js'), `process.stdout.write('${name}')`);
  const run = () => execFileSync(process.execPath, [join(folder, 'cli.js')], { encoding: 'utf8' });

  release('one');
  expect(run()).toBe('one');
  const cache = join(
    folder,
    readdirSync(folder).find((name) => name.endsWith('.cache')),
  );
  const written = statSync(cache).mtimeMs;
  expect(run()).toBe('one');
  expect(statSync(cache).mtimeMs).toBe(written);

  release('two');
  expect(run()).toBe('two');
  truncateSync(cache, 100);
  expect(run()).toBe('two');
});
