import { afterEach, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { wordError } from '../../src/app/wording/refusal';
import { refusalOf } from '../../src/core/refusal';
import { connectionOf, graphql, graphqlList, rest, restList } from '../../src/github/api';
import { findRemotes } from '../../src/github/remotes';
import { makeProject } from './project';
import { HOST } from './stand-in/github';
import { RESET } from './stand-in/trouble';

const shop = { host: HOST, owner: 'acme', name: 'shop' };
const numberOf = z.object({ number: z.number() }).transform(({ number }) => number);
const refusal = (promise) =>
  promise.then(
    () => 'no refusal',
    (error) => refusalOf(error) ?? error,
  );
const open = (body) =>
  rest(shop, 'pulls', numberOf, {
    method: 'POST',
    body: { title: 'Tax', head: 'tax', base: 'main', ...body },
  });
const viewer = () => graphql(HOST, '{ viewer { login } }', {}, z.unknown());

/** The client runs in this process, so this process takes the project's environment. */
async function project(options) {
  const made = await makeProject(options);
  for (const [name, value] of Object.entries(made.repo.env)) vi.stubEnv(name, value);
  return made;
}
afterEach(() => vi.unstubAllEnvs());

test('text reaches GitHub as it is, whatever the person has set for gh', async () => {
  const { hosted } = await project();
  for (const name of ['CLICOLOR_FORCE', 'GH_FORCE_TTY', 'GH_DEBUG']) vi.stubEnv(name, '1');
  hosted.commit('tax', { 'tax.txt': 'tax' });
  const text = { title: '@check.js {owner} :repo $(id)', body: `--help\r\n\r\n${'消費税'.repeat(20_000)}` };
  expect(await open(text)).toBe(1);
  expect(await rest(shop, 'pulls/1', z.object({ title: z.string(), body: z.string() }))).toEqual(text);
  expect(await restList(shop, 'pulls', z.array(numberOf), { query: { head: 'acme:branch' } })).toEqual([]);
});

test('a list is read to its last page, and refused past its limit', async () => {
  const { hosted, github } = await project();
  for (let count = 0; count < 5; count++) hosted.addPull({ head: 'main', state: 'closed', sha: 'a' });
  const byRest = (limit) => restList(shop, 'pulls', z.array(numberOf), { query: { state: 'closed' }, limit });
  const query = `query($after: String) { repository(owner: "acme", name: "shop") {
    pullRequests(first: 100, after: $after) { nodes { number } pageInfo { hasNextPage endCursor } } } }`;
  const page = z
    .object({ repository: z.object({ pullRequests: connectionOf(numberOf) }) })
    .transform((data) => data.repository.pullRequests);
  const byGraphql = (limit) => graphqlList(HOST, query, {}, page, limit);

  expect(await byRest(5)).toEqual([5, 4, 3, 2, 1]);
  expect(await byGraphql(5)).toEqual([1, 2, 3, 4, 5]);
  expect(github.requests).toHaveLength(6);
  expect(await refusal(byRest(1))).toEqual({ kind: 'github-too-many', limit: 1 });
  expect(await refusal(byGraphql(1))).toEqual({ kind: 'github-too-many', limit: 1 });
  expect(github.requests).toHaveLength(8);
});

test('each kind of trouble gives its own cause, by REST and by GraphQL', async () => {
  const { github } = await project();
  const causes = {
    'primary-limit': {
      kind: 'github-rate-limited',
      limit: 'primary',
      until: new Date(RESET * 1000).toISOString(),
    },
    'secondary-limit': { kind: 'github-rate-limited', limit: 'secondary' },
    'bad-token': { kind: 'github-signed-out', host: HOST },
    'no-access': { kind: 'github-forbidden', detail: 'Resource not accessible by personal access token' },
    'server-error': { kind: 'github-failed', detail: 'Server Error' },
    offline: { kind: 'github-unreachable', detail: expect.stringContaining('EOF') },
    'signed-out': { kind: 'github-signed-out', host: HOST },
  };
  for (const [trouble, cause] of Object.entries(causes)) {
    github.trouble(trouble);
    expect(await Promise.all([rest(shop, '', z.unknown()), viewer()].map(refusal)), trouble).toMatchObject([
      cause,
      cause,
    ]);
  }
  // Knowing of no host, gh itself declines.
  vi.stubEnv('GH_HOST', undefined);
  expect(await viewer().catch(wordError)).toContain(`Run gh auth login --hostname ${HOST}`);
  github.recover();
  expect(await viewer()).toEqual({ viewer: { login: 'me' } });

  expect(await refusal(rest(shop, 'pulls/9', numberOf))).toMatchObject({ kind: 'github-not-found' });
  expect(
    await refusal(graphql(HOST, '{ repository(owner: "a", name: "b") { name } }', {}, z.unknown())),
  ).toMatchObject({ kind: 'github-not-found' });
  expect(await refusal(open({}))).toMatchObject({
    kind: 'github-invalid',
    detail: 'Validation Failed: head invalid',
  });
  expect(await refusal(rest(shop, '', numberOf))).toMatchObject({ kind: 'github-failed' });
});

test('a fork is told from its base, and a host that gh does not know is never asked', async () => {
  const { repo, github } = await project({ fork: true });
  const mine = { ...shop, owner: 'me' };
  vi.stubEnv('GH_HOST', undefined);
  expect(await findRemotes(repo.root)).toEqual({
    base: 'upstream',
    push: 'origin',
    github: { base: shop, push: mine },
  });

  repo.git('config', 'remote.origin.gh-resolved', 'base');
  repo.git('config', 'remote.pushDefault', 'upstream');
  expect(await findRemotes(repo.root)).toEqual({
    base: 'origin',
    push: 'upstream',
    github: { base: mine, push: shop },
  });

  repo.git('remote', 'remove', 'upstream');
  repo.git('remote', 'set-url', 'origin', 'git@gitlab.example.test:acme/shop.git');
  expect(await findRemotes(repo.root)).toEqual({ base: 'origin', push: 'origin', github: 'not-github' });
  expect(github.requests).toEqual([]);

  github.uninstallGh();
  vi.stubEnv('PATH', repo.env.PATH);
  expect(await findRemotes(repo.root)).toMatchObject({ github: 'no-gh' });
  expect(await refusal(viewer())).toEqual({ kind: 'gh-missing' });

  repo.git('remote', 'remove', 'origin');
  expect(await findRemotes(repo.root)).toBeUndefined();
});

test('the stand-in fails a test whose request or reply is not in the schemas', async () => {
  const hooks = [];
  const { github } = await project({ onFinished: (hook) => hooks.push(hook) });
  const replying = (reply) => {
    github.routes['GET /repos/{owner}/{repo}/labels/{name}'] = () => reply;
    return rest(shop, 'labels/bug', z.unknown());
  };
  const mistakes = [
    [() => replying({ name: 7 }), 'reply/name must be string'],
    [() => replying({ colour: 'red' }), 'reply has colour'],
    [() => rest(shop, 'wishes', z.unknown()), 'no such route'],
    [() => rest(shop, 'pulls', z.unknown(), { query: { state: 'merged' } }), 'request/state must be equal'],
    [() => rest(shop, 'pulls', z.unknown(), { query: { label: 'a' } }), 'request has label'],
    [() => open({ base: undefined }), "must have required property 'base'"],
    [() => open({ labels: [] }), 'request has labels'],
    [() => graphql(HOST, '{ viewer { nickname } }', {}, z.unknown()), 'Cannot query field "nickname"'],
    [() => graphql(HOST, '{ viewer { createdAt } }', {}, z.unknown()), 'non-nullable field User.createdAt'],
  ];
  expect(await replying({ name: 'bug' })).toMatchObject({ name: 'bug', default: false });
  for (const [make, message] of mistakes) {
    await refusal(make());
    expect(github.mistakes.at(-1)).toContain(message);
  }
  const [removeProject, endStandIn] = hooks;
  expect(endStandIn).toThrow('reply has colour');
  await removeProject();
});

test('the stand-in merges in all three ways, and declines a push in the words of GitHub', async () => {
  const { repo, hosted } = await project();
  for (const [method, commits] of Object.entries({ merge: 3, squash: 1, rebase: 2 })) {
    hosted.commit(method, { [`${method}.txt`]: 'one' });
    const head = hosted.commit(method, { [`${method}.txt`]: 'two' });
    const before = hosted.commit('main', { 'main.txt': method });
    const { number } = hosted.addPull({ head: method });
    hosted.merge(number, method, { deleteBranch: true });
    expect(hosted.git('rev-list', '--count', `${before}..main`)).toBe(String(commits));
    expect(hosted.git('show', `main:${method}.txt`)).toBe('two');
    expect(hosted.git('rev-parse', `refs/pull/${number}/head`)).toBe(head);
  }
  const push = () => repo.git('push', 'origin', 'main:junro/tax');
  hosted.protect('junro');
  expect(push).toThrow(/GH006.*refs\/heads\/junro\/tax.*\(protected branch hook declined\)/s);
  hosted.denyPushes();
  expect(push).toThrow('Permission to acme/shop.git denied');
  hosted.allowPushes();
  push();
  expect(hosted.tip('junro/tax')).toBe(repo.git('rev-parse', 'main'));
});

test('Check Setup says where pull requests go, or what is in the way', async () => {
  const { repo, github } = await makeProject({ fork: true });
  const finding = async () =>
    (await repo.cli(['doctor'])).stdout.split('\n').find((line) => line.includes('GitHub'));
  expect(await finding()).toContain(`pushed to ${HOST}/me/shop, and pull requests go to ${HOST}/acme/shop.`);
  github.trouble('signed-out');
  expect(await finding()).toContain(`gh auth login --hostname ${HOST}`);
  github.uninstallGh();
  expect(await finding()).toBeUndefined();
});
