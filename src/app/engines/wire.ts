import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Writable } from 'node:stream';

const CHUNK_BYTES = 48 * 1024;
const BEATS_MISSED = 6;

type Bytes = AsyncIterable<Buffer> | Iterable<Buffer>;

/** The writing end of either side. */
export class Sender<Message> {
  bytes = 0;

  constructor(private readonly stream: Writable) {}

  send(message: Message | { type: 'beat' } | { type: 'data'; base64: string }): void {
    if (!this.stream.writable) return;
    const line = `${JSON.stringify(message)}\n`;
    this.bytes += Buffer.byteLength(line);
    this.stream.write(line);
  }

  /** Sends bytes as fast as the other side takes them, and then the message that they belong to. */
  async sendWith(bytes: Bytes, message: Message, signal: AbortSignal): Promise<void> {
    for await (const chunk of bytes) {
      for (let start = 0; start < chunk.length; start += CHUNK_BYTES) {
        signal.throwIfAborted();
        this.send({ type: 'data', base64: chunk.toString('base64', start, start + CHUNK_BYTES) });
        if (this.stream.writableNeedDrain) await once(this.stream, 'drain', { signal });
      }
    }
    this.send(message);
  }
}

/** Collects `data` messages on disk, so that no size of them can fill the memory. */
export class Spool {
  private taken = 0;

  constructor(private readonly folder: string) {}

  add(base64: string): void {
    appendFileSync(this.file, base64, 'base64');
  }

  /** Returns a file with what was added since the last call. */
  take(): string {
    const { file } = this;
    appendFileSync(file, '');
    this.taken++;
    return file;
  }

  private get file(): string {
    return join(this.folder, `data-${this.taken}`);
  }
}

/** How long either side waits for a word from the other. */
export const silenceMs = (): number => {
  const seconds = Number(process.env.JUNRO_SILENCE_SECONDS);
  return (seconds > 0 ? Math.min(seconds, 86_400) : 60) * 1000;
};

export interface Pulse {
  /** Call it whenever anything arrives. */
  heard(): void;
  stop(): void;
}

/** Counts beats rather than reading a clock, so that a machine that has slept does not blame the other for it. */
export function keepPulse(silenceMs: number, beat: () => void, onSilence: () => void): Pulse {
  let missed = 0;
  const timer = setInterval(() => (++missed > BEATS_MISSED ? onSilence() : beat()), silenceMs / BEATS_MISSED);
  return { heard: () => (missed = 0), stop: () => clearInterval(timer) };
}
