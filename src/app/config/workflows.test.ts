import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { refusalOf } from '../../core/refusal';
import { BUILTIN_WORKFLOWS } from '../../core/workflow/builtin';
import { findWorkflow } from '../../core/workflow/find';
import { wordPurpose } from '../wording/workflow';
import { listTaktWorkflows, mapTaktWorkflow } from './takt-workflows';
import { loadWorkflows } from './workflows';

let root: string;
beforeEach(async () => {
  root = await mkdtemp(join(tmpdir(), 'junro-workflows-'));
  vi.stubEnv('TAKT_CONFIG_DIR', join(root, 'home'));
});
afterEach(async () => {
  vi.unstubAllEnvs();
  await rm(root, { recursive: true });
});

async function write(files: Record<string, string>) {
  for (const [name, text] of Object.entries(files)) {
    await mkdir(dirname(join(root, name)), { recursive: true });
    await writeFile(join(root, name), text);
  }
}
const load = async (name: string) => findWorkflow(await loadWorkflows(root), name);

test('with no files there are the built-in workflows, each worded as it is defined', async () => {
  expect(await loadWorkflows(root)).toEqual(BUILTIN_WORKFLOWS);
  expect(BUILTIN_WORKFLOWS.map(wordPurpose)).toEqual(BUILTIN_WORKFLOWS.map(({ purpose }) => purpose));
});

test('a file named like a built-in changes only what it gives', async () => {
  await write({ '.junro/workflows/Build.yml': '\uFEFFagent: codex\r\nmodel:\r\nattempts: 3\r\n' });
  expect(await load('build')).toEqual({
    ...findWorkflow(BUILTIN_WORKFLOWS, 'build'),
    agent: 'codex',
    attempts: 3,
  });
});

test('a new read-only workflow starts from research, and has no loop', async () => {
  await write({ '.junro/workflows/audit.yaml': 'edits: false\nattempts: 5\nsuggestWhen: security' });
  const { instructions } = await load('research');
  expect(await load('audit')).toMatchObject({
    instructions,
    attempts: 1,
    suggestWhen: ['security'],
    source: 'project',
  });
});

test.each([
  ['mine', 'atempts: 3', 'Unknown key: atempts'],
  ['mine', 'attempts: many', 'attempts:'],
  ['mine', 'purpose: [open', 'line 1'],
  ['mine', '- a list', 'key: value'],
  ['research', 'edits: true', 'never edits'],
])('%s.yaml holding %j is refused', async (name, text, detail) => {
  await write({ [`.junro/workflows/${name}.yaml`]: text });
  expect(await loadWorkflows(root).catch(refusalOf)).toEqual({
    kind: 'invalid-workflow',
    file: join(root, '.junro/workflows', `${name}.yaml`),
    detail: expect.stringContaining(detail),
  });
});

test('two files with one name are refused', async () => {
  await write({ '.junro/workflows/a.yaml': '', '.junro/workflows/a.yml': '' });
  expect(await loadWorkflows(root).catch(refusalOf)).toMatchObject({
    detail: expect.stringContaining('a.yaml'),
  });
});

test('an unknown name is refused with the known ones', async () => {
  const known = ['research', 'build', 'test', 'docs'];
  expect(await load('biuld').catch(refusalOf)).toEqual({ kind: 'unknown-workflow', name: 'biuld', known });
});

describe('TAKT', () => {
  const reading = 'description: Reads\nsteps: [{ name: dig }]';

  test('lists project, user and built-in workflows, the nearer hiding the farther', async () => {
    await write({
      '.takt/workflows/step.yaml': 'description: One step\nsteps: [{ parallel: [{ edit: true }] }]',
      '.takt/workflows/broken.yaml': 'steps: [',
      'home/config.yaml': 'language: ja',
      'home/workflows/step.yaml': reading,
      'home/workflows/mine.yaml': 'steps: [{ call: step }]',
      'home/workflows/part.yaml': `subworkflow: { callable: true }\n${reading}`,
      'takt/bin/takt': '',
      'takt/builtins/ja/workflows/research.yaml': reading,
    });
    expect(await listTaktWorkflows(root, join(root, 'takt/bin/takt'))).toMatchObject([
      {
        name: 'takt:step',
        edits: true,
        source: 'takt-project',
        takt: join(root, '.takt/workflows/step.yaml'),
      },
      { name: 'takt:mine', edits: true, source: 'takt-user', agent: 'takt', attempts: 1 },
      { name: 'takt:research', edits: false, source: 'takt-builtin', takt: 'research', purpose: 'Reads' },
    ]);
  });

  test('mapping keeps the rest of the file, and names no path of this machine', async () => {
    const file = join(root, '.takt/workflows/step.yaml');
    await write({ '.junro/workflows/build.yml': '# Ours\nmodel: big\n' });
    await mapTaktWorkflow(root, 'build', file);
    await mapTaktWorkflow(root, 'docs', 'default-mini');
    expect(await readFile(join(root, '.junro/workflows/build.yml'), 'utf8')).toBe(
      '# Ours\nmodel: big\ntakt: .takt/workflows/step.yaml\n',
    );
    expect([(await load('build')).takt, (await load('docs')).takt]).toEqual([file, 'default-mini']);
  });
});
