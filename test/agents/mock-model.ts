import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { type Api, APIS, blockOf, type Move } from './model-apis';

/** A move may depend on all that the CLI has sent so far. The last one repeats. */
export type Script = (Move | ((request: string) => Move))[];

export const done = (summary: string): Move => ({ data: { outcome: 'done', summary } });
export const verdict = (met: boolean, evidence = 'hello.txt:1'): Move => ({
  data: { outcome: 'reviewed', conditions: [{ n: 1, met, evidence }], findings: [] },
});

export interface MockModel {
  url: string;
  /** The path and body of each request that offered tools. */
  requests: string[];
  /** The same for a reviewer's sessions, which have a script of their own. */
  reviews: string[];
  close(): void;
}

/** A model on loopback that makes one scripted move a request, in the API that the request speaks. */
export async function mockModel(script: Script, reviewer: Script = [verdict(true)]): Promise<MockModel> {
  const requests: string[] = [];
  const reviews: string[] = [];
  const nextMove = (path: string, body: string): Move => {
    // CLIs ask on the side for titles and routing, with no tools.
    if (!JSON.parse(body).tools?.length) return { say: 'ok' };
    const [moves, seen] = body.includes('You are the reviewer') ? [reviewer, reviews] : [script, requests];
    // Claude Code reminds a model once of the structured output that it left out. A script has no turn for that.
    if (body.includes('structured-output-enforce')) return { say: 'That is all.' };
    const step = moves[Math.min(seen.push(`${path} ${body}`), moves.length) - 1];
    const move = typeof step === 'function' ? step(body) : step;
    // TAKT starts Claude Code with no schema.
    const unstructured = 'data' in move && path.includes('messages') && !body.includes('"StructuredOutput"');
    return unstructured ? { say: blockOf(move.data) } : move;
  };
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const api: Api | undefined = APIS.find(({ path }) => path.test(request.url ?? ''));
    if (!api) return response.writeHead(404).end();
    const move = nextMove(request.url ?? '', body);
    if ('status' in move) {
      const error = JSON.stringify({
        error: { message: 'Scripted refusal', code: move.status, ...move.error },
      });
      return response
        .writeHead(move.status, { 'content-type': 'application/json', ...move.headers })
        .end(error);
    }
    const frames = api.frames(move, `call_${requests.length}_${reviews.length}`).map((frame) => {
      const name = 'type' in frame ? `event: ${frame.type}\n` : '';
      return `${name}data: ${JSON.stringify(frame)}\n\n`;
    });
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(frames.join(''));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    reviews,
    close: () => server.close().closeAllConnections(),
  };
}
