import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { buildSync } from 'esbuild';
import { expect, onTestFinished, test } from 'vitest';
import { Store } from '../../src/store/store';
import { long, random } from './random';

const WRITERS = 16;
/** Each round has a board of its own, so that the faults, not the board's size, take the time. */
const [ROUNDS, FAULTS] = long ? [20, 50] : [1, 20];

test.each(Array.from({ length: ROUNDS }, (_, n) => n + 1))(
  `round %i: ${WRITERS} writers lose nothing while ${FAULTS} lock holders are killed or suspended past their lease`,
  async () => {
    const folder = mkdtempSync(join(tmpdir(), 'junro-faults-'));
    const program = join(folder, 'writer.js');
    buildSync({
      entryPoints: [join(__dirname, 'writer.ts')],
      bundle: true,
      platform: 'node',
      outfile: program,
    });
    const store = new Store(folder, 'f');
    const locks = `${store.file}.lock`;
    const writers = new Map();
    const outputs = [];
    const killAll = () => writers.forEach((writer) => writer.kill('SIGKILL'));
    onTestFinished(() => {
      killAll();
      rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
    });

    const hire = () => {
      const writer = spawn(process.execPath, [program, folder, `w${outputs.length}`]);
      const output = { stdout: '', stderr: '', closed: once(writer, 'close') };
      for (const stream of ['stdout', 'stderr'])
        writer[stream].on('data', (chunk) => (output[stream] += chunk));
      outputs.push(output);
      writers.set(writer.pid, writer);
    };
    /** Freezes a writer while it is alone in the lock folder. */
    const catchHolder = async () => {
      for (; ; await sleep(1 + random(10))) {
        const [name, other] = existsSync(locks) ? readdirSync(locks) : [];
        const writer = !other && writers.get(Number(name?.split('-')[1]));
        if (!writer) continue;
        writer.kill('SIGSTOP');
        await sleep(5);
        if (existsSync(join(locks, name))) return { writer, file: join(locks, name) };
        writer.kill('SIGCONT');
      }
    };

    for (let n = 0; n < WRITERS; n++) hire();
    for (let fault = 0; fault < FAULTS; fault++) {
      const { writer, file } = await catchHolder();
      if (fault % 5 === 2) {
        // It wakes only after another writer has evicted it and changed the board.
        while (existsSync(file)) await sleep(20);
        const { revision } = await store.read();
        while ((await store.read()).revision === revision) await sleep(20);
        writer.kill('SIGCONT');
      } else {
        writer.kill('SIGKILL');
        writers.delete(writer.pid);
        hire();
      }
      await sleep(random(100));
      await store.read();
    }
    killAll();
    await Promise.all(outputs.map(({ closed }) => closed));

    const { cards } = await store.read();
    const acknowledged = outputs.flatMap(({ stdout }) => stdout.split('\n').filter(Boolean));
    const stored = new Set(
      cards.flatMap(({ id, title, runs }) => [
        `added ${id} ${title}`,
        ...runs.map((run) => `claimed ${id} ${run.id}`),
      ]),
    );
    expect(outputs.map(({ stderr }) => stderr).join('')).toBe('');
    expect(acknowledged.length).toBeGreaterThan(0);
    expect(acknowledged.filter((change) => !stored.has(change))).toEqual([]);
    expect(cards.filter(({ runs }) => runs.length > 1)).toEqual([]);
    expect(new Set(cards.map(({ title }) => title)).size).toBe(cards.length);
  },
);
