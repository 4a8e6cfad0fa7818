import { randomUUID } from 'node:crypto';
import { stripVTControlCharacters } from 'node:util';
import { t } from '@vscode/l10n';
import { notifiedOf } from '../../core/attention/alerts';
import type { Message } from '../../core/attention/notified';
import { withLock } from '../../process/lock';
import { supervise } from '../../process/supervise';
import { lockFolder, wordCommandEnd } from '../checking/commands';
import { loadConfig } from '../config/config';
import type { Project } from '../project';
import { DELIVERY_LOCK } from './notify';

const TIME_LIMIT_MS = 30_000;
const LONGEST_OUTPUT = 400;
const never = new AbortController().signal;

/** Gives the outbox to the command, in order. A message is taken out first, so that a crash cannot repeat it. */
export async function deliverMessages(project: Project): Promise<void> {
  const { store, root } = project;
  // The outbox is read after each release, because whoever adds to it relies on a holder of the lock to deliver.
  while (notifiedOf(await store.read()).outbox.length > 0)
    await withLock(lockFolder(project, DELIVERY_LOCK), never, async () => {
      const { notify } = await loadConfig(root);
      const message = await store.update((board) => notifiedOf(board).outbox.shift());
      if (message && notify) await runNotify(project, notify, message);
    });
}

/** Runs the command with a message that says it is a trial. Returns why it failed, if it did. */
export function tryNotify(project: Project, command: string): Promise<string | undefined> {
  return runNotify(project, command, {
    event: 'attention',
    cards: [],
    text: t('This is a trial message from Junro.'),
  });
}

async function runNotify(
  { root, name, store }: Project,
  command: string,
  { event, cards, text }: Message,
): Promise<string | undefined> {
  let output = '';
  const ending = await supervise(command, {
    cwd: root,
    input: `${JSON.stringify({ event, project: name, cards, text })}\n`,
    tag: `notify-${randomUUID().slice(0, 8)}`,
    signal: never,
    timeLimitMs: TIME_LIMIT_MS,
    onLine: (line) => (output = `${output} ${line}`.slice(-LONGEST_OUTPUT)),
  });
  const passed = ending.kind === 'exited' && ending.code === 0;
  const failure = passed ? undefined : `${stripVTControlCharacters(output)} ${wordCommandEnd(ending)}`.trim();
  const { notified } = await store.read();
  if (notified && notified.failure !== failure)
    await store.update((board) => void Object.assign(notifiedOf(board), { failure }));
  return failure;
}
