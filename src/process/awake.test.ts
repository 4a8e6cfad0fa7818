import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { holdAwake } from './awake';
import { windows } from './platform/windows';

test('where a hold is costly, one of many has it, and the next takes over when it lets go', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'junro-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const log = join(folder, 'log');
  const standIn = `const note = (word) => fs.appendFileSync(process.argv[1], word + process.argv[2] + ' ');
    note('held'); process.stdin.resume().on('end', () => note('freed'));`;
  const hold = (name) =>
    holdAwake({
      ...windows,
      awakeAddress: process.platform === 'win32' ? `\\\\.\\pipe\\${basename(folder)}` : join(folder, 'turn'),
      awakeCommands: () => [[process.execPath, '-e', standIn, log, name]],
    });
  const notes = () => (existsSync(log) ? readFileSync(log, 'utf8').trim().split(' ').sort() : []);
  const noted = (...words) => vi.waitFor(() => expect(notes()).toEqual(words), 25_000);

  const [first, second, third] = ['1', '2', '3'].map(hold);
  await noted('held1');
  second();
  first();
  await noted('freed1', 'held1', 'held3');
  third();
  await noted('freed1', 'freed3', 'held1', 'held3');
});
