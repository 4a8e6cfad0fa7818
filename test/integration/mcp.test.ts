import { join } from 'node:path';
import { expect, test } from 'vitest';
import { connect } from './support/mcp-client';
import { eventually, makeRepo } from './support/repo';

const UNTIL_GO = `const wait = () => require('fs').existsSync(process.env.HOME + '/go.signal') || setTimeout(wait, 20); wait();`;
const ids = (cards) => cards.map(({ id }) => id);

test('a chat adds cards, claims one, mends what the checks find, and lands it', async () => {
  const repo = makeRepo();
  const chat = await connect(repo);
  const { cards } = await chat.call('add_cards', {
    cards: [
      { title: 'Add the page', after: ['api'] },
      { key: 'api', title: 'Add the API', body: '注文を返す', doneWhen: ['It answers'] },
    ],
  });
  const [page, api] = ids(cards);
  expect(await chat.refusal('claim_card', { id: page })).toContain(`waiting for ${api}`);

  const { id, runId, folder, brief } = await chat.call('claim_card');
  expect({ id, folder }).toEqual({ id: api, folder: repo.worktree(api) });
  expect(brief).toContain('注文を返す');
  expect(brief).not.toContain('Add the page');
  expect(await chat.call('claim_card', { id })).toMatchObject({ runId });

  repo.write(join(folder, 'api.txt'), 'BAD');
  const returned = await chat.call('submit_card', { runId, answer: 'Added it.' });
  expect(returned).toMatchObject({
    state: 'returned',
    output: expect.stringContaining('bad word in api.txt'),
  });
  expect(repo.landedFiles()).not.toContain('api.txt');

  const other = await connect(repo);
  expect(await other.refusal('submit_card', { runId, answer: 'Mine.' })).toContain('someone else');

  repo.write(join(folder, 'api.txt'), 'good');
  const landed = await chat.call('submit_card', { runId, answer: 'Added the API.' });
  expect(landed).toMatchObject({ state: 'landed', group: 'done', summary: 'Added the API.' });
  expect(repo.landedFiles()).toContain('api.txt');
  expect(await chat.refusal('submit_card', { runId, answer: 'Again.' })).toContain('is over');
  expect((await chat.call('get_card', { id: page })).brief).toContain('landed: Added the API.');
  expect(await chat.notices()).toEqual([]);
});

test("a client's word alone does not make a card done", async () => {
  const repo = makeRepo();
  await repo.add('Add the API');
  const chat = await connect(repo);
  const { runId } = await chat.call('claim_card');
  expect(await chat.call('submit_card', { runId, answer: 'All done.' })).toMatchObject({
    state: 'review',
    group: 'attention',
  });
});

test('checks that outlast a call go on, and the same call again gives their result', async () => {
  const repo = makeRepo({ files: { 'check.js': UNTIL_GO } });
  await repo.add('Add the API');
  const chat = await connect(repo);
  const { runId, folder } = await chat.call('claim_card');
  repo.write(join(folder, 'api.txt'), 'good');
  const impatience = new AbortController();
  const options = { signal: impatience.signal, onprogress: () => impatience.abort('gave up') };
  await expect(chat.call('submit_card', { runId, answer: 'Done.' }, options)).rejects.toThrow('gave up');
  repo.signal('go');
  await eventually(() => expect(repo.board().cards[0].status).toBe('done'));
  expect(await chat.call('submit_card', { runId, answer: 'Done.' })).toMatchObject({ state: 'landed' });
});

test('calls that share a connection get a card each, even while the first is still being set up', async () => {
  const repo = makeRepo({ config: { setup: 'node wait.js' }, files: { 'wait.js': UNTIL_GO } });
  const cards = [await repo.add('Add the API'), await repo.add('Add the page')];
  const chat = await connect(repo);
  const claims = [];
  for (const index of cards.keys()) {
    claims.push(chat.call('claim_card'));
    await eventually(() => expect(repo.board().cards[index].runs[0].step).toBe('setup'));
  }
  repo.signal('go');
  expect(ids(await Promise.all(claims))).toEqual(cards);
});

test.each(['closes', 'is killed'])('a claim ends when its client %s, and the work is kept', async (how) => {
  const repo = makeRepo();
  const id = await repo.add('Add the API');
  const chat = await connect(repo);
  const { folder } = await chat.call('claim_card');
  repo.write(join(folder, 'api.txt'), 'half');
  if (how === 'closes') {
    await chat.close();
    expect(repo.board().cards[0].status).toBe('attention');
  } else process.kill(chat.pid, 'SIGKILL');
  await eventually(async () => expect((await repo.show(id)).group).toBe('attention'));
  expect(repo.board().cards[0].runs[0].cause.kind).toBe('client-gone');
  expect(repo.read(join(folder, 'api.txt'))).toBe('half');
});

test('the list is grouped and paged, and a refused batch adds nothing', async () => {
  const repo = makeRepo();
  const chat = await connect(repo, { cwd: repo.stage, args: ['-C', repo.root] });
  const cards = ['a', 'b', 'c', 'd'].map((key) => ({ key, title: key, after: key === 'a' ? ['b'] : [] }));
  const [a, b, c, d] = ids((await chat.call('add_cards', { cards })).cards);
  await repo.junro('pause', c);
  expect(await chat.refusal('claim_card', { id: c })).toContain('Paused');
  const loop = [cards[0], { ...cards[1], after: ['a'] }];
  expect(await chat.refusal('add_cards', { cards: loop })).toContain('cycle');
  expect(await chat.refusal('add_cards', { cards: [cards[1], cards[1]] })).toContain('key of its own');
  expect(await chat.refusal('add_cards', { cards: [{ title: 'e', status: 'done' }] })).toContain('status');

  const first = await chat.call('list_cards', { limit: 3 });
  expect([ids(first.ready), ids(first.paused), first.blocked]).toEqual([[b, d], [c], []]);
  expect(first.counts).toMatchObject({ ready: 2, paused: 1, blocked: 1 });
  const second = await chat.call('list_cards', { offset: first.nextOffset });
  expect(second.blocked).toMatchObject([{ id: a, waitingFor: [b] }]);
  expect(second.nextOffset).toBeUndefined();
});

test("each client gets one line about others' changes, also after a restart", async () => {
  const repo = makeRepo();
  const [one, two] = await Promise.all([connect(repo), connect(repo)]);
  expect([await one.notices(), await two.notices(), repo.has(repo.boardFile)]).toEqual([[], [], false]);
  const [id] = ids((await one.call('add_cards', { cards: [{ title: 'Add the API' }] })).cards);
  await repo.junro('pause', id);
  expect(await one.notices()).toEqual(['1 change since you last looked (read_changes).']);
  expect(await two.notices()).toEqual(['2 changes since you last looked (read_changes).']);
  expect((await one.call('read_changes')).changes).toMatchObject([
    { who: 'person', what: 'paused', cards: [id] },
  ]);
  expect(await one.notices()).toEqual([]);

  await one.close();
  await repo.junro('resume', id);
  expect((await (await connect(repo)).call('read_changes')).changes).toMatchObject([{ what: 'resumed' }]);
});

test('research comes back to the client that asked, as an entry of its own', async () => {
  const repo = makeRepo();
  repo.script('sh1', 'say("Orders are in check.js.\\n\\nMore detail.")');
  const chat = await connect(repo, { args: ['--agent', 'test'] });
  const other = await connect(repo, { name: 'other' });
  await other.notices();
  const { id } = await chat.call('request_research', { question: 'Where are orders kept?' });
  await eventually(async () => expect((await chat.notices())[0]).toContain('research that you asked for'));
  expect(await chat.call('read_changes')).toMatchObject({
    research: [{ id, outcome: 'reported', gist: expect.stringContaining('Orders are in check.js.') }],
    changes: [],
  });
  expect((await chat.call('get_card', { id })).lastRun.report).toContain('More detail.');
  expect((await other.call('read_changes')).research).toEqual([]);
  expect(repo.board().cards[0].runs[0].unread).toBe(true);
  expect(await other.call('request_research', { question: 'And users?' })).toMatchObject({ agent: 'test' });
});

test('a proposal waits for the person', async () => {
  const repo = makeRepo();
  const id = await repo.add('Add the API');
  const later = await repo.add('Add the page', { after: [id] });
  const chat = await connect(repo);
  expect(await chat.refusal('propose_change', { id, reason: 'Order', after: [later] })).toContain('cycle');
  await chat.call('propose_change', { id, reason: 'No schema', first: [{ title: 'Add the schema' }] });
  expect(await repo.show(id)).toMatchObject({ after: [], proposal: { reason: 'No schema' } });
  expect(await repo.junro('accept', id, '--proposal')).toMatchObject({ group: 'blocked' });
});

test('inside a run, an agent can only ask, and what it adds waits for approval', async () => {
  const repo = makeRepo();
  await repo.add('Add the API');
  const chat = await connect(repo);
  const { folder, runId } = await chat.call('claim_card');
  const agent = await connect(repo, { cwd: folder, env: { JUNRO_RUN: runId } });
  const asking = ['get_card', 'add_cards', 'propose_change', 'request_research'];
  expect(await agent.tools()).toEqual(asking);
  expect((await chat.tools()).sort()).toEqual(
    [...asking, 'list_cards', 'claim_card', 'submit_card', 'read_changes'].sort(),
  );
  await agent.call('add_cards', { cards: [{ title: 'Add the page' }] });
  await agent.call('request_research', { question: 'Where are orders kept?' });
  expect(await repo.junro('ready')).toMatchObject([
    { unapproved: true },
    { unapproved: true, workflow: 'research' },
  ]);
  expect(await chat.refusal('claim_card')).toContain('No card is ready');
  expect((await repo.cli(['digest'])).stdout).toContain('Waiting for your approval: sh2, sh3.');
});

test('the server declines server/discover, passes over a garbled line, and ends with its input', async () => {
  const repo = makeRepo();
  const hello = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'x', version: '1' } };
  const lines = [
    ['server/discover', {}],
    ['initialize', hello],
    ['tools/call', { name: 'list_cards', arguments: {} }],
  ].map(([method, params], id) => JSON.stringify({ jsonrpc: '2.0', id, method, params }));
  const { code, stdout } = await repo.cli(['mcp'], { input: `{garbled\n${lines.join('\n')}\n` });
  const replies = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(code).toBe(0);
  expect(replies).toMatchObject([
    { error: { code: -32601 } },
    { result: { protocolVersion: '2025-06-18' } },
    { result: { isError: false } },
  ]);
});
