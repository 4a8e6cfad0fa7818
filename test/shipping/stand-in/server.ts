import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { execute } from './graphql';
import { answer } from './rest';
import { TROUBLE } from './trouble';

/**
 * Each file in `routes/` exports either or both of these:
 *
 * - `rest`: `{ 'GET /repos/{owner}/{repo}/…': ({ github, repository, params, body, paged }) => reply }`. A reply needs
 *   only the fields that matter, and a list goes through `paged`.
 * - `graphql`: `{ Type: { field: (source, args, github) => value } }`. A field without a resolver is read from its
 *   source. An array will do for a connection. The value of an interface or a union needs its `__typename`.
 */
const files = Object.values(import.meta.glob('./routes/*.ts', { eager: true }));

export const TOKEN = 'dummy-token';

/** Listens on a Unix socket, over which gh speaks plain HTTP whatever the host. */
export async function serve(github, socket) {
  for (const { rest, graphql = {} } of files) {
    Object.assign(github.routes, rest);
    for (const [type, fields] of Object.entries(graphql))
      github.resolvers[type] = { ...github.resolvers[type], ...fields };
  }

  async function reply(incoming) {
    const url = new URL(incoming.url, `https://${incoming.headers.host}`);
    const download = github.downloads[url.href];
    if (download && incoming.headers.authorization) throw new Error(`The token went to ${url.host}`);
    if (download) return { status: 200, headers: { 'content-type': 'text/plain' }, text: download };
    if (url.host !== github.host) throw new Error(`The request is for ${url.host}`);
    const sent = await text(incoming);
    const request = {
      method: incoming.method,
      path: url.pathname.replace(/^\/api(\/v3)?/, ''),
      query: Object.fromEntries(url.searchParams),
      body: sent ? JSON.parse(sent) : undefined,
    };
    github.requests.push(request);
    const trouble = incoming.headers.authorization?.endsWith(TOKEN)
      ? github.troubleFor(request)
      : 'signed-out';
    if (trouble === 'offline') return undefined;
    if (trouble && trouble !== 'lost-reply') return TROUBLE[trouble](request);
    const answered =
      request.path === '/graphql'
        ? { status: 200, body: await execute(github, github.resolvers, request.body) }
        : await answer(github, github.routes, request);
    return trouble ? undefined : answered;
  }

  const server = createServer(async (incoming, outgoing) => {
    const answered = await reply(incoming).catch((error) => {
      github.mistakes.push(`${incoming.method} ${incoming.url}: ${error.message}`);
      return { status: 500, body: { message: `The stand-in: ${error.message}` } };
    });
    if (!answered) return incoming.socket.destroy();
    outgoing.writeHead(answered.status, {
      'content-type': 'application/json; charset=utf-8',
      ...answered.headers,
    });
    outgoing.end(answered.text ?? JSON.stringify(answered.body));
  });
  await once(server.listen(socket), 'listening');
  return server;
}
