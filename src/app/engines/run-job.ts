import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { version } from '../../../package.json';
import type { AgentEvent } from '../../core/run/events';
import { admitPack, knownCommits, packOf, shallowCommits } from '../../git/packs';
import { includedFiles } from '../../git/worktrees';
import type { Engine } from '../config/config';
import { sameLanguage } from '../wording/language';
import { Connection } from './connection';
import { agentEntries, type EngineContext, EngineFailure } from './engine';
import {
  type CheckJob,
  type FromFar,
  LONGEST_DETAIL,
  type Open,
  type Outcome,
  type Ready,
  type SessionJob,
} from './messages';
import { whyUnsendable } from './sendable';
import { silenceMs, type Spool } from './wire';

export interface SentFile {
  place: 'readable' | 'folder';
  path: string;
  content: Buffer;
}

export interface Order {
  commit: string;
  /** The job is written once the far side has said where its files and ports are. */
  write(ready: Ready): Promise<{ job: CheckJob | SessionJob; files?: SentFile[] }>;
  onEvent?(event: AgentEvent): void;
  /** Only an author's job may send work. */
  work?: { spool: Spool; take(commit: string): Promise<void> };
}

/** Each of these makes work at home: a pack to build, a change to the board, or files to write. */
const MOST_TIMES: Partial<Record<FromFar['type'], number>> = { hello: 1, ready: 1, wait: 200, work: 10_000 };

type Finished = Exclude<Outcome, { kind: 'refused' | 'failed' }>;

/**
 * Runs one job through one start of the engine's command, and leaves no process here. Throws an `EngineFailure`, or
 * after a stop the signal's reason. Either way, `work.take` has first been given all the work that had arrived.
 */
export async function runJob(context: EngineContext, engine: Engine, order: Order): Promise<Finished> {
  const open = await openingFor(context, order.commit);
  const { work } = order;
  const left = { ...MOST_TIMES };
  let outcome: Outcome | undefined;
  let fault: { error: unknown } | undefined;
  let steps = Promise.resolve();
  /** Steps run in the order of their messages, and none runs after one has failed. */
  const inTurn = (step: () => Promise<void> | void): void => {
    steps = steps
      .then(() => (fault ? undefined : step()))
      .catch((error: unknown) => {
        fault = { error };
        connection.close(error);
      });
  };
  const takeWork = async (pack: string, commit: string): Promise<void> => {
    const flaw = await admitPack(context.project.root, pack, commit, order.commit);
    if (flaw !== undefined) throw new EngineFailure('garbled', flaw.slice(0, LONGEST_DETAIL));
    await work?.take(commit);
  };
  const hear = (message: FromFar): void => {
    const { type } = message;
    left[type] = (left[type] ?? Infinity) - 1;
    if (left[type] < 0) throw new EngineFailure('garbled', type);
    if (type === 'hello') inTurn(() => context.onPlaced?.());
    else if (type === 'log') context.log(message.entry);
    else if (type === 'event') order.onEvent?.(message.event);
    else if (type === 'wait') inTurn(() => context.onWait?.(message.check));
    else if (type === 'ready')
      inTurn(() =>
        sendJob(context, engine, order, message, connection).catch((error: unknown) => {
          // Whatever closed the connection is the cause.
          if (!connection.signal.aborted) throw error;
        }),
      );
    else if (type === 'data' && work) work.spool.add(message.base64);
    else if (type === 'work' && work) {
      const pack = work.spool.take();
      inTurn(() => takeWork(pack, message.commit));
    } else if (type === 'result') {
      outcome = message.outcome;
      connection.close();
    } else throw new EngineFailure('garbled', type);
  };

  const connection: Connection = new Connection(context, engine, { hear, settled: () => steps });
  connection.sender.send(open);
  await connection.ended;
  await steps;

  // A stopped session still has a result, with what it cost.
  if (fault || outcome?.kind !== 'session') context.signal.throwIfAborted();
  if (fault) throw fault.error;
  if (!outcome) throw connection.signal.reason;
  if (!isFinished(outcome)) throw new EngineFailure(outcome.kind, outcome.detail);
  return outcome;
}

const isFinished = (outcome: Outcome): outcome is Finished =>
  outcome.kind !== 'refused' && outcome.kind !== 'failed';

async function openingFor({ project, config, port }: EngineContext, commit: string): Promise<Open> {
  const [shallow, obstacle] = await Promise.all([
    shallowCommits(project.root),
    whyUnsendable(project.root, config),
  ]);
  if (obstacle) throw new EngineFailure('refused', obstacle);
  // A clone that has been deepened gets a new cache, since the old one lacks history that home would take for granted.
  const hash = createHash('sha256').update(
    JSON.stringify([hostname(), project.root, shallow, commit.length]),
  );
  return {
    type: 'open',
    junro: version,
    project: `${project.name.replace(/\W/g, '_').slice(0, 40)}-${hash.digest('hex').slice(0, 12)}`,
    commit,
    shallow,
    port,
    language: sameLanguage().JUNRO_LANG,
    silenceMs: silenceMs(),
  };
}

async function sendJob(
  { project: { root }, config }: EngineContext,
  { sendIgnored }: Engine,
  order: Order,
  ready: Ready,
  { sender, signal }: Connection,
): Promise<void> {
  if (!ready.has.includes(order.commit)) {
    const pack = packOf(root, order.commit, await knownCommits(root, ready.has));
    await sender.sendWith(pack, { type: 'commits' }, signal);
  }
  for (const path of sendIgnored ? await includedFiles(root) : []) {
    const stats = await stat(join(root, path)).catch(() => undefined);
    if (!stats?.isFile()) continue;
    const file = { type: 'file', place: 'ignored', path, mode: stats.mode, mtimeMs: stats.mtimeMs } as const;
    await sender.sendWith(createReadStream(join(root, path)), file, signal);
  }
  const { job, files = [] } = await order.write(ready);
  for (const { content, ...file } of files)
    await sender.sendWith([content], { type: 'file', ...file }, signal);
  const { checks, setup, reuseSetup, timeLimitMinutes } = config;
  const agents = agentEntries(config, job.kind === 'session' ? [job.agent] : []);
  sender.send({ type: 'job', job, config: { checks, setup, reuseSetup, timeLimitMinutes, agents } });
}
