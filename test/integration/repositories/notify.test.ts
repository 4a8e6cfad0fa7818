import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { eventually } from '../support/repo';
import { gate, scenario } from '../support/scenario';

const RECORD = `const fs = require('fs');
fs.appendFileSync(require('os').homedir() + '/messages', fs.readFileSync(0));`;
const project = (notify = 'node record.js') => ({
  posix: true,
  config: { notify },
  files: { 'record.js': RECORD },
});
const messagesOf = (repo) =>
  repo
    .read(join(repo.stage, 'messages'))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

scenario('a question and the end of the night are each told once, as text', project(), async (repo) => {
  const title = '$(touch met-a-shell) "; <!channel>';
  const asks = await repo.add(title, { does: `answer({ outcome: 'question', question: 'Which one?' })` });
  const [first, second] = [await repo.add('A'), await repo.add('B')];
  await repo.run(asks, first, second, '--parallel', '1');
  await eventually(() => expect(messagesOf(repo).at(-1).event).toBe('finished'));
  expect(messagesOf(repo)).toEqual([
    { event: 'attention', project: 'shop', cards: [asks], text: `${asks} “${title}” asks: Which one?` },
    {
      event: 'finished',
      project: 'shop',
      cards: [asks, first, second],
      text: 'The work has ended: 2 landed · 1 waiting for you.',
    },
  ]);
  expect(repo.has('met-a-shell')).toBe(false);
});

scenario('a run that several readers find dead is told of once', project(), async (repo) => {
  const id = await repo.add('Work', { does: `signal('working'); await forever()` });
  await repo.run('--detach');
  await repo.signalled('working');
  process.kill(repo.stored(id).holder.pid, 'SIGKILL');
  await Promise.all([repo.junro('list'), repo.junro('list'), repo.junro('list')]);
  await eventually(() => expect(messagesOf(repo).at(-1).event).toBe('finished'));
  expect(messagesOf(repo).map(({ event, cards }) => [event, ...cards])).toEqual([
    ['attention', id],
    ['finished', id],
  ]);
});

scenario(
  'a command that hangs holds up no card, and its failure is shown until it works',
  project(`${gate('notify')} && echo no network && exit 7`),
  async (repo) => {
    await repo.add('Asks', { does: `answer({ outcome: 'question', question: 'Which one?' })` });
    const id = await repo.add('Work');
    repo.hold('notify');
    await repo.run('--auto', '--parallel', '1');
    expect(repo.stored(id).outcome).toBe('landed');
    repo.release('notify');
    await repo.reached('notify', 2);
    await eventually(() => expect(readdirSync(join(repo.root, '.git/junro/locks/notify'))).toEqual([]));
    expect((await repo.cli(['digest'])).stdout).toContain('The notify command failed: no network [exit 7]');
    expect(await repo.refusal('notify')).toContain('no network');

    repo.configure({ notify: 'node record.js' });
    await repo.junro('notify');
    expect(messagesOf(repo)).toMatchObject([{ event: 'attention', cards: [] }]);
    expect((await repo.junro('digest')).notifyFailure).toBeUndefined();
  },
);
