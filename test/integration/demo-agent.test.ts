import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { createSample, type Sample } from '../../scripts/demo/sample';
import { capture } from '../../src/process/spawn';

let sample: Sample;
beforeEach(async () => {
  sample = await createSample();
});
afterEach(() => sample.remove());

const inSample = (...argv) => capture(argv, { cwd: sample.folder });
const changes = async () => (await inSample('git', 'status', '--porcelain')).stdout;
const ask = (title, workflow = 'build', rest = '') =>
  capture([process.execPath, '.junro/demo-agent.mjs'], {
    cwd: sample.folder,
    env: { JUNRO_WORKFLOW: workflow, DEMO_AGENT_SECONDS: '0' },
    input: `Look first.\n\n# Card pn1: ${title}\n\n${rest}\n`,
  });

test('every editing step of the plan makes an edit that passes the checks', async () => {
  const steps = [...(await readFile(sample.plan, 'utf8')).matchAll(/^## Step [2-9]: (.*)/gm)];
  expect(steps).toHaveLength(5);
  for (const [, title] of steps) {
    expect((await ask(title)).stdout).toContain('scripted');
    expect(await changes(), title).not.toBe('');
    const checks = await inSample(process.execPath, '--test');
    expect(checks.code, checks.stdout).toBe(0);

    await inSample('git', 'add', '--all');
    await inSample('git', 'commit', '--message', title);
    await ask(title);
    expect(await changes(), `a second attempt at ${title}`).toBe('');
  }
});

test('research reports what is really in the files, and changes none', async () => {
  await writeFile(join(sample.folder, 'src', 'zoo.js'), '\n\nconst walrus = 1;\n');
  const { stdout } = await ask('Where are the walrus and the penguin?', 'research');
  const [gist, found, notFound] = stdout.split(/^## (?:Found|Not found)$/m);
  expect(gist.trim()).toBe('The best match for `walrus` is at src/zoo.js:3.');
  expect(found).toContain('const walrus = 1;');
  expect(notFound).toContain('`penguin`');
  expect(await changes()).toBe('?? src/zoo.js\n');
});

test('a card without a script changes nothing, whatever its prerequisites are called', async () => {
  const { stdout } = await ask('Add sync', 'build', '## Prerequisites\n\n- pn2 (Add tags to notes) landed');
  expect(stdout).toContain('no script for this card');
  expect(await changes()).toBe('');
});

test('it refuses to work in another project', async () => {
  await writeFile(join(sample.folder, 'package.json'), '{ "name": "mine" }');
  const { code, stderr } = await ask('Add tags to notes');
  expect(code).toBe(1);
  expect(stderr).toContain('only in Junro');
  expect(await changes()).toBe(' M package.json\n');
});
