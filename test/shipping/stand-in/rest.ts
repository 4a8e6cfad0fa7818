import { checkRequest, completeReply } from './openapi';

/** Ends a route with an error that GitHub would give. Any other error in a route fails the test. */
export function restError(status, message, errors = undefined): never {
  throw Object.assign(new Error(message), { status, body: { message, errors } });
}

function match(routes, method, path) {
  // A fixed word wins over a parameter, as `pulls/comments` does over `pulls/{pull_number}`.
  for (const route of Object.keys(routes).sort((a, b) => a.split('{').length - b.split('{').length)) {
    const found = new RegExp(`^${route.replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`).exec(`${method} ${path}`);
    const inPath = Object.entries(found?.groups ?? {}).map(([name, text]) => [
      name,
      decodeURIComponent(text),
    ]);
    if (found) return { route, inPath: Object.fromEntries(inPath) };
  }
  throw new Error('The stand-in has no such route');
}

/** Answers one request. Throws if the request or the reply does not fit GitHub's description. */
export async function answer(github, routes, { method, path, query, body }) {
  const { route, inPath } = match(routes, method, path);
  const params = checkRequest(route, { ...query, ...inPath }, body);
  const headers = {};
  const paged = (all) => {
    const { page = 1, per_page = 30 } = params;
    const size = Math.min(per_page, github.pageSize);
    const next = new URLSearchParams({ ...query, page: page + 1 });
    if (page * size < all.length) headers.link = `<https://${github.host}/api/v3${path}?${next}>; rel="next"`;
    return all.slice((page - 1) * size, page * size);
  };
  let status = method === 'POST' ? 201 : 200;
  let reply;
  try {
    const repository = params.repo && (github.find(params.owner, params.repo) ?? restError(404, 'Not Found'));
    reply = await routes[route]({ github, repository, params, body, paged, headers });
    if (reply === undefined) status = headers.location ? 302 : 204;
  } catch (error) {
    if (!error.body) throw error;
    ({ status, body: reply } = error);
  }
  return { status, headers, body: completeReply(route, status, reply) };
}
