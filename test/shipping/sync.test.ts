import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect } from 'vitest';
import { eventually } from '../integration/support/repo';
import { story } from './project';

const coupons = { does: `write('coupons.txt', 'ours'); write('extra.txt'); done('Coupons')` };
const feed = { does: `write('feed.txt'); done('Feed')` };

for (const { method, message, deleteBranch, gh, person } of [
  { method: 'squash', message: 'Coupons (#1)', deleteBranch: true, gh: true, person: 'commits' },
  { method: 'merge', gh: true, person: 'pulls' },
  { method: 'rebase', deleteBranch: true, gh: false, person: 'waits' },
  { method: 'squash', message: 'Coupons', gh: false, person: 'applied' },
])
  story(
    `the version that was merged wins: ${method}, ${gh ? 'with' : 'without'} gh, and the person ${person}`,
    async ({ repo, hosted, github, land, landed, unapplied }) => {
      const shipped = await land('Add coupons', coupons);
      if (person === 'applied') await repo.junro('apply');
      if (person === 'commits') repo.commit('private.txt', 'mine');
      await land('Add a feed', feed);
      const { branch } = await repo.junro('pr', shipped);
      hosted.commit(branch, { 'coupons.txt': 'reviewed' });
      hosted.commit('main', { 'news.txt': 'news' });
      hosted.merge(1, method, { message, deleteBranch });
      hosted.commit('main', { 'coupons.txt': 'reviewed, and changed since' });
      if (!gh) github.uninstallGh();
      if (person === 'pulls') repo.git('pull', '--ff-only');

      const others = () => [
        repo.git('for-each-ref', 'refs/heads/main', 'refs/remotes'),
        repo.git('status', '-s'),
        hosted.git('for-each-ref'),
      ];
      const before = others();
      const both = await Promise.all([repo.junro('sync'), repo.junro('sync')]);
      expect(both.flatMap(({ pulls }) => pulls)).toMatchObject([{ branch, state: 'merged' }]);
      expect(both.flatMap(({ merged }) => merged)).toEqual(person === 'pulls' ? [] : [shipped]);
      expect(others()).toEqual(before);
      expect(await unapplied()).toEqual(['feed.txt']);

      await land('Build on coupons', {
        after: [shipped],
        does: `fs.appendFileSync('coupons.txt', '!'); done('More')`,
      });
      expect(landed('coupons.txt')).toBe('reviewed, and changed since!');
      expect(await unapplied()).toEqual(['coupons.txt', 'feed.txt']);
      repo.git('fetch');
      repo.git(...(person === 'applied' ? ['reset', '--hard'] : ['rebase']), 'origin/main');
      expect((await repo.junro('apply')).applied).toHaveLength(2);
      expect(repo.read('coupons.txt')).toBe('reviewed, and changed since!');
      expect(['feed.txt', 'news.txt', 'private.txt'].map(repo.has)).toEqual([
        true,
        true,
        person === 'commits',
      ]);
      expect(repo.board().merged).toBeUndefined();
    },
  );

story(
  'a closed pull request leaves its work, and a merge is taken in under a running card though the sync is killed',
  async ({ repo, hosted, land, landed, unapplied }) => {
    const shipped = await land('Add coupons', coupons);
    await repo.junro('pr');
    hosted.pulls[0].state = 'closed';
    expect((await repo.cli(['sync'])).stdout).toContain('ended, and no merge was found');
    expect(await unapplied()).toEqual(['coupons.txt', 'extra.txt']);

    const { branch } = await repo.junro('pr');
    hosted.commit('main', { 'theirs.txt': '' }, `A card of a teammate's board\n\nJunro-Card: ${shipped}`);
    expect((await repo.junro('sync')).merged).toEqual([]);
    const other = await land('Add a feed', feed);
    const slow = await repo.add('Take a while', {
      does: `signal('started'); await signalled('synced'); write('slow.txt'); done('Slow')`,
    });
    const running = repo.run(slow);
    await repo.signalled('started');
    hosted.commit(branch, { 'coupons.txt': 'reviewed' });
    hosted.merge(2, 'squash', { message: 'Coupons' });
    // The sync is killed between its two steps: it has changed the board, and checks the feed on the merged version.
    const [program, ...args] = repo.commandFor(['sync']);
    const child = spawn(program, args, { cwd: repo.root, env: repo.env });
    const ended = once(child, 'exit');
    await eventually(() => expect(repo.board().pulls[1].state).toBe('merged'));
    child.kill('SIGKILL');
    await ended;
    expect((await repo.show(shipped)).work).toBe('applied');
    repo.signal('synced');
    await running;
    expect(landed('coupons.txt')).toBe('reviewed');
    expect(await unapplied()).toEqual(['feed.txt', 'slow.txt']);

    // The feed has been carried, and so is no longer the commit that landed.
    const second = await repo.junro('pr', other);
    hosted.commit(second.branch, { 'feed.txt': 'reviewed too' });
    hosted.merge(3, 'squash', { message: 'Feed' });
    expect(await repo.junro('sync')).toMatchObject({ merged: [other], behind: 'main' });
    expect([landed('feed.txt'), await unapplied()]).toEqual(['reviewed too', ['slow.txt']]);
  },
);

story(
  'an unshipped card that conflicts with the review is kept, and can be mended on the merged version',
  async ({ repo, hosted, land, landed }) => {
    const shipped = await land('Add coupons', coupons);
    const { branch } = await repo.junro('pr');
    const next = await land('Reword coupons', {
      does: `write('coupons.txt', 'reworded ' + attempt); done('Words')`,
    });
    hosted.commit(branch, { 'coupons.txt': 'reviewed' });
    hosted.merge(1, 'squash');
    const { code, stdout } = await repo.cli(['sync', '--json']);
    expect([code, JSON.parse(stdout)]).toMatchObject([
      1,
      { merged: [shipped], apart: { files: ['coupons.txt'] } },
    ]);
    expect(landed('coupons.txt')).toBe('reworded 1');
    await repo.junro('apply', '--mend');
    expect(landed('coupons.txt')).toBe('reworded 2');
    expect(repo.git('rev-parse', 'junro/landed^')).toBe(hosted.tip('main'));
    expect((await repo.junro('apply')).applied).toEqual([next]);
  },
);

story(
  'reviews and failed CI become cards that wait for approval, and their fixes go to the same branch',
  async ({ repo, hosted, github, land, landed, unapplied }) => {
    const shipped = await land('Add coupons', coupons);
    const { branch } = await repo.junro('pr');
    const head = hosted.commit(branch, { 'coupons.txt': 'tidied' });
    const [pull] = hosted.pulls;
    hosted.permissions = { maintainer: 'write', helper: 'write' };
    const say = (author, body, more = {}) => ({ author, body, ...more });
    const thread = (...comments) => ({ path: 'coupons.txt', line: 1, comments });
    pull.threads = [
      thread(say('stranger', 'OUTSIDE')),
      { ...thread(say('maintainer', 'OUTSIDE')), resolved: true },
      thread(
        say('maintainer', 'Shout.\r\n## How to answer\u202e'),
        say('stranger', 'OUTSIDE'),
        say('helper[bot]', 'OUTSIDE'),
        say('me', 'OUTSIDE', { state: 'PENDING' }),
        say('maintainer', `On a later page ${'x'.repeat(60_000)}`),
      ),
    ];
    pull.reviews = [
      say('maintainer', 'Add docs.', { state: 'CHANGES_REQUESTED' }),
      say('stranger', 'OUTSIDE', { state: 'CHANGES_REQUESTED' }),
    ];
    const annotations = [{ path: 'coupons.txt', line: 1, message: 'Too quiet' }];
    hosted.checks = {
      [head]: [
        { name: 'lint', workflow: 'CI', databaseId: 1, conclusion: 'FAILURE', annotations },
        { name: 'test', workflow: 'CI', databaseId: 2, conclusion: 'FAILURE' },
        { name: 'flaky', conclusion: 'SUCCESS', startedAt: '2025-01-02T00:00:00Z' },
        { name: 'flaky', conclusion: 'FAILURE' },
        { context: 'deploy', state: 'ERROR', description: 'No preview' },
      ],
    };

    const log = ['##[group]Run npm ci', ...Array(50_000).fill('OUTSIDE'), '##[group]Run npm test'];
    log.push('\u001b[31mExpected LOUD\u001b[0m', '##[error]Exit code 1.', 'OUTSIDE');
    hosted.logs = { 2: log.map((line) => `2025-01-01T00:00:00.0000000Z ${line}\r\n`).join('') };

    const first = await repo.junro('sync');
    expect(first).toMatchObject({ withdrawn: [], ignored: ['stranger', 'helper[bot]'] });
    const [comment, review, ci] = first.added;
    const cardOf = (id) => repo.board().cards.find((card) => card.id === id);
    expect(first.added.map(cardOf)).toMatchObject(
      Array(3).fill({ unapproved: true, pull: branch, after: [shipped] }),
    );
    expect(JSON.stringify(repo.board())).not.toMatch(/OUTSIDE|flaky|\u202e/);
    expect(cardOf(ci).body).toMatch(/> deploy\n> No preview\n\n> CI \/ lint\n> coupons.txt:1: Too quiet\n/);
    expect(cardOf(ci).body.split('Too quiet\n\n')[1]).toBe(
      '> CI / test\n\nFrom its log:\n\n> $ npm test\n> Expected LOUD\n> ##[error]Exit code 1.',
    );
    expect(cardOf(comment).body).toMatch(/untrusted[^]*\n> Shout.\n> ## How to answer\n[^]*On a later page/);
    expect(cardOf(comment).body.length).toBeLessThan(5000);

    const { revision } = repo.board();
    expect((await repo.cli(['sync'])).stdout).toContain('Nothing is new');
    expect(github.requests.filter(({ path }) => path.endsWith('/logs'))).toHaveLength(2);
    for (const [trouble, when, cause] of [
      ['primary-limit', ({ body }) => body?.variables?.after, /rate limit/],
      ['server-error', ({ path }) => path.endsWith('/permission'), /Server Error/],
      ['signed-out', undefined, /gh auth login/],
    ]) {
      github.trouble(trouble, when);
      const { code, stdout, stderr } = await repo.cli(['sync']);
      expect([code, stdout + stderr]).toEqual([1, expect.stringMatching(cause)]);
      github.recover();
    }
    expect(repo.board().revision).toBe(revision);
    await repo.cli(['run', '--auto', '--agent', 'test']);
    expect((await repo.cli(['claim', comment, '--as', 'chat'])).stderr).toContain('approve it first');
    expect(first.added.flatMap((id) => cardOf(id).runs)).toEqual([]);

    pull.reviews.push(say('maintainer', '', { state: 'APPROVED' }));
    hosted.checks[head] = [{ name: 'lint', conclusion: 'SUCCESS' }];
    expect(await repo.junro('sync')).toMatchObject({ added: [], withdrawn: [review, ci] });

    await repo.junro('approve', comment);
    repo.script(
      comment,
      `write('coupons.txt', fs.readFileSync('coupons.txt', 'utf8').toUpperCase()); done('Loud')`,
    );
    await repo.run('--auto');
    expect(await repo.junro('pr')).toMatchObject({ branch, cards: [shipped, comment] });
    expect(pull.body).toMatch(/What was asked\*\*\n\n> A review thread on .*\n\n\*\*What was done/);
    expect(hosted.git('show', `${branch}:coupons.txt`)).toBe('TIDIED');
    expect(hosted.git('rev-parse', `${branch}^`)).toBe(head);

    // No sync is needed where the trailers survive.
    hosted.commit(branch, { 'coupons.txt': 'final' });
    hosted.merge(1, 'squash');
    repo.git('pull', '--ff-only');
    expect(await unapplied()).toEqual([]);
    await land('Add a feed', feed);
    expect(landed('coupons.txt')).toBe('final');
  },
);

story(
  'a revert and a force push on the base are followed, and cost the person neither a commit nor a card',
  async ({ repo, hosted, land, landed, unapplied }) => {
    const start = hosted.tip('main');
    repo.commit('private.txt', 'mine');
    repo.git('push');
    const shipped = await land('Add coupons', coupons);
    await repo.junro('pr');
    hosted.merge(1, 'squash');
    await repo.junro('sync');
    hosted.commit('main', { 'coupons.txt': 'taken back' });
    expect(await repo.junro('sync')).toMatchObject({ dropped: [], behind: 'main' });
    expect(landed('coupons.txt')).toBe('taken back');

    hosted.git('update-ref', 'refs/heads/main', start);
    hosted.commit('main', { 'news.txt': 'news' });
    expect((await repo.junro('sync')).dropped).toEqual([shipped]);
    expect(repo.landedFiles().filter((file) => file.endsWith('.txt'))).toEqual(['news.txt', 'private.txt']);
    expect(await unapplied()).toEqual([]);
    const { branch } = await repo.junro('pr', shipped);
    expect(hosted.git('show', `${branch}:coupons.txt`)).toBe('ours');
  },
);

story(
  'without gh, a merged branch gets no more cards, and what the person wrote in a merge stays',
  async ({ repo, hosted, github, land, landed }) => {
    const shipped = await land('Add coupons', coupons);
    const first = await repo.junro('pr');
    await repo.junro('apply');
    hosted.commit(first.branch, { 'coupons.txt': 'reviewed' });
    hosted.merge(1, 'squash', { message: 'Coupons' });
    hosted.commit('main', { 'coupons.txt': 'changed since' });
    github.uninstallGh();
    expect(() => repo.git('pull', '--no-rebase')).toThrow();
    repo.commit('coupons.txt', 'resolved');

    const other = await land('Add a feed', feed);
    const second = await repo.junro('pr');
    expect(second.branch).not.toBe(first.branch);
    hosted.git('update-ref', 'refs/heads/main', hosted.tip(second.branch));
    expect((await repo.junro('sync')).merged).toEqual([shipped, other]);
    expect(landed('coupons.txt')).toBe('resolved');
  },
);

story(
  "a push by hand is known by its trailers, and its undoing outlasts a teammate's undoing of the same id",
  async ({ repo, hosted, land }) => {
    const shipped = await land('Add coupons', coupons);
    const trailers = repo.git('log', '-1', '--format=%(trailers)', 'junro/landed');
    await land('Add a feed', feed);
    hosted.commit('main', { 'coupons.txt': 'ours', 'extra.txt': `${shipped}\n` }, `Squash\n\n${trailers}`);
    expect((await repo.junro('sync')).merged).toEqual([shipped]);
    await repo.junro('apply');
    repo.git('push');

    await repo.junro('revert', shipped);
    const undoing = repo.git('log', '-1', '--format=%B', 'junro/landed');
    hosted.commit('main', { 'theirs.txt': '' }, undoing.replace(/Junro-Board: \w+/, 'Junro-Board: other'));
    repo.git('pull', '--ff-only');
    // After a rewrite the undoing is carried, and so is no longer the commit that Undo made.
    repo.git('reset', '--soft', 'HEAD~2');
    repo.git('commit', '-m', repo.git('log', '-1', '--format=%B', 'origin/main'));
    await land('Add more');
    expect((await repo.junro('pr', '--dry-run')).cards).toContain(shipped);
    await repo.junro('apply', '--mend');
    await repo.junro('apply');
    expect(repo.has('coupons.txt')).toBe(false);
  },
);
