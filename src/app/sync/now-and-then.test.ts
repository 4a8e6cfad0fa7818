import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { git } from '../../git/git';
import { openProject } from '../project';
import { syncIfDue } from './now-and-then';

test('windows share their turns, and rest longer after a failure', async () => {
  const root = await mkdtemp(join(tmpdir(), 'junro-test-'));
  onTestFinished(() => rm(root, { recursive: true, force: true }));
  await git(root, ['init']);
  const project = await openProject(root, root);
  const at = (now) =>
    syncIfDue(project, 10, new AbortController().signal, now).then(
      (news) => (news ? 'synced' : 'skipped'),
      () => 'failed',
    );
  expect([await at(100), await at(159)]).toEqual(['failed', 'skipped']);

  await git(root, [
    '-c',
    'user.name=T',
    '-c',
    'user.email=t@example.test',
    'commit',
    '--allow-empty',
    '-m',
    'Start',
  ]);
  await git(root, ['branch', '--move', 'main']);
  await git(root, ['remote', 'add', 'origin', root]);
  expect([await at(160), await at(169), await at(170)]).toEqual(['synced', 'skipped', 'synced']);
  const together = await Promise.all([at(180), at(180), at(180)]);
  expect([...together, await at(181)].filter((each) => each === 'synced')).toHaveLength(1);
  // The clock was set back.
  expect(await at(50)).toBe('synced');
});
