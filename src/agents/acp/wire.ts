import { PassThrough } from 'node:stream';
import type { AnyMessage, Stream } from '@agentclientprotocol/sdk';
import * as z from 'zod';
import { parseJson } from '../json-lines';
import { Update } from './updates';

const Message = z.looseObject({ jsonrpc: z.literal('2.0'), method: z.string().optional() });
const Notification = z.object({ params: z.object({ update: Update }) });
const START_OF_REQUEST =
  /^\{(?=.{0,100}?"method": ?"session\/request_permission").{0,100}?"id": ?(\d+|"[\w-]*")/;

/** Carries messages between a supervised process and the ACP library. Lines that are not messages are passed over. */
export class Wire {
  readonly stdin = new PassThrough();
  readonly stream: Stream;
  private incoming?: ReadableStreamDefaultController<AnyMessage>;

  /** Updates bypass the library's queue, so that each is heard before the reply that follows it. */
  constructor(private readonly onUpdate: (update: z.infer<typeof Update>) => void) {
    this.stream = {
      readable: new ReadableStream({
        start: (controller) => void (this.incoming = controller),
        cancel: () => (this.incoming = undefined),
      }),
      writable: new WritableStream({ write: (message) => this.send(message) }),
    };
  }

  receive(line: string): void {
    const message = parseJson(Message, line);
    if (!message) return this.refuseCutRequest(line);
    if (message.method !== 'session/update') return this.incoming?.enqueue(message as AnyMessage);
    const update = Notification.safeParse(message).data?.params.update;
    if (update) this.onUpdate(update);
  }

  /** Most agents exit when their stdin ends. */
  hangUp(): void {
    this.stdin.end();
  }

  /** The process has ended, so requests that are still open fail. */
  close(): void {
    this.incoming?.close();
    this.incoming = undefined;
  }

  private send(message: object): void {
    if (!this.stdin.writableEnded) this.stdin.write(`${JSON.stringify(message)}\n`);
  }

  /** A request to edit a huge file quotes it, and its line is cut. The agent would wait for a reply until the time limit. */
  private refuseCutRequest(line: string): void {
    const id = parseJson(z.union([z.number(), z.string()]), START_OF_REQUEST.exec(line)?.[1] ?? '');
    if (id !== undefined)
      this.send({ jsonrpc: '2.0', id, error: { code: -32700, message: 'Request too long' } });
  }
}
