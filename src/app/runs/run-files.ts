import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { parseJson } from '../../agents/json-lines';
import { LogEntry } from '../../core/run/log';
import { readIfPresent } from '../../store/read';
import { watchFile } from '../../store/watch';
import { coalesce } from '../coalesce';
import type { Project } from '../project';

export const runsFolder = (project: Project): string => join(project.store.folder, 'runs');

/** `review.md` is the reviewer's brief. `stop` asks the runner to stop; `child.json` is the process that it is supervising. */
export const runFile = (
  project: Project,
  runId: string,
  name:
    | 'log.jsonl'
    | 'brief.md'
    | 'review.md'
    | 'report.md'
    | 'other-cards.md'
    | 'stop'
    | 'child.json'
    | 'scratch',
): string => join(runsFolder(project), runId, name);

/** The agent's final answer. */
export const readReport = (project: Project, runId: string): Promise<string | undefined> =>
  readIfPresent(runFile(project, runId, 'report.md'));

/** What the run's agent was last told. */
export const readBrief = (project: Project, runId: string): Promise<string | undefined> =>
  readIfPresent(runFile(project, runId, 'brief.md'));

export interface LogFollower {
  /** Resolves once everything written so far has been passed on. */
  flush(): Promise<void>;
  stop(): void;
}

/** Small enough that a long history does not hold up an editor. */
const CHUNK_BYTES = 64 * 1024;
/** However fast an agent prints, its log is opened only a few times a second. */
const REST_MS = 200;

/** Passes on a run's log from its start, then as it grows. */
export function followLog(
  project: Project,
  runId: string,
  onEntries: (entries: LogEntry[]) => void,
): LogFollower {
  const file = runFile(project, runId, 'log.jsonl');
  const decoder = new TextDecoder();
  let position = 0;
  let pending = '';
  let stopped = false;
  const readOn = async (): Promise<void> => {
    const handle = await open(file).catch(() => undefined);
    while (handle && !stopped) {
      const { buffer, bytesRead } = await handle.read({ buffer: Buffer.allocUnsafe(CHUNK_BYTES), position });
      if (bytesRead === 0 || stopped) break;
      position += bytesRead;
      const lines = (pending + decoder.decode(buffer.subarray(0, bytesRead), { stream: true })).split('\n');
      pending = lines.pop() ?? '';
      // A line torn by a killed runner, or written by a later release, is passed over.
      onEntries(lines.flatMap((line) => parseJson(LogEntry, line) ?? []));
    }
    await handle?.close();
  };
  const flush = coalesce(readOn, REST_MS);
  const unwatch = watchFile(file, () => void flush());
  return {
    flush,
    stop() {
      stopped = true;
      unwatch();
    },
  };
}
