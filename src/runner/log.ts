import { openSync, writeSync } from 'node:fs';
import type { LogEntry } from '../core/run/log';

const CHATTER_BYTES = 2_000_000;
const CHATTER: LogEntry['type'][] = ['say', 'output', 'tool', 'retry', 'denied', 'denied-edit', 'usage'];

export type Log = (entry: LogEntry) => void;

/** Past its size limit a log keeps only the run's steps and results. */
export function openLog(file: string): Log {
  const descriptor = openSync(file, 'a');
  let bytes = 0;
  const write: Log = (entry) => {
    try {
      bytes += writeSync(descriptor, `${JSON.stringify(entry)}\n`);
    } catch {
      // The work matters more than its log, also on a full disk.
    }
  };
  return (entry) => {
    if (!CHATTER.includes(entry.type)) return write(entry);
    if (bytes >= CHATTER_BYTES) return;
    write(entry);
    if (bytes >= CHATTER_BYTES) write({ type: 'truncated' });
  };
}
