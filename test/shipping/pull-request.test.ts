import { chmodSync } from 'node:fs';
import { expect } from 'vitest';
import { story } from './project';

const subjects = (hosted, branch) =>
  hosted.git('log', '--reverse', '--format=%s', `main..${branch}`).split('\n');

story(
  'a pull request holds just its cards on the fresh base, and asking again keeps what others did to it',
  {
    config: { reviewer: 'test' },
    files: { '.github/PULL_REQUEST_TEMPLATE.md': '## Description\n\n## Checklist\n\n- [ ] I tested it\n' },
  },
  async ({ repo, hosted, github, land, refusal, prePush }) => {
    repo.commit('private.txt', 'not for the team');
    const schema = await repo.add('Store coupons');
    const other = await repo.add('Add a feed');
    const api = await repo.add('Redeem coupons', {
      after: [schema],
      body: 'Ask @octocat. Fixes #12.',
      does: `write('api.txt'); answer({ outcome: 'done', summary: 'See ' + process.cwd() + '/api.txt', assumptions: ['Codes ignore case'] })`,
    });
    await repo.run('--auto');
    const main = hosted.commit('main', { 'news.txt': 'news' });

    const state = () => [
      repo.git('for-each-ref'),
      repo.git('status', '-s'),
      repo.board(),
      hosted.git('for-each-ref'),
    ];
    const before = state();
    const planned = await repo.junro('pr', api, '--dry-run');
    expect(planned).toMatchObject({
      branch: `junro/pr/${schema}-store-coupons`,
      base: 'main',
      cards: [schema, api],
      url: null,
    });
    expect(state()).toEqual(before);
    expect((await repo.cli(['pr'], { env: { JUNRO_RUN: 'run' } })).code).toBe(1);

    const { branch, url, body } = await repo.junro('pr', api, '--draft');
    const [pull] = hosted.pulls;
    expect(pull).toMatchObject({
      url,
      body,
      head: planned.branch,
      draft: true,
      title: 'Store coupons, and 1 more',
    });
    expect(hosted.git('rev-parse', `${branch}~2`)).toBe(main);
    expect(hosted.git('diff', '--name-only', 'main', branch)).toBe(`api.txt\n${schema}.txt`);
    expect(body).toMatch(
      /^## Description[^]*See api\.txt[^]*check\.js:1[^]*Codes ignore case[^]*- \[ \] I tested it$/,
    );
    expect(body).not.toMatch(/@octocat|#12/);
    expect(body + hosted.git('log', branch)).not.toContain(repo.stage);
    expect((await repo.show(api)).pull).toEqual({ branch, base: 'main', url, state: 'open' });

    Object.assign(pull, { title: 'Coupons', body: `My note\r\n\r\n${body}` });
    hosted.commit(branch, { 'theirs.txt': '1' }, 'Theirs');
    await repo.junro('revert', api);
    const racing = hosted.commit('racing', { 'race.txt': '1' });
    const theirs = hosted.tip(branch);
    prePush(`git --git-dir='${hosted.bare}' update-ref refs/heads/${branch} ${racing}`);
    expect(await refusal()).toContain('someone has just changed');
    expect(hosted.tip(branch)).toBe(racing);
    hosted.git('update-ref', `refs/heads/${branch}`, theirs);

    expect(await repo.junro('pr')).toMatchObject({
      branch,
      url,
      title: 'Coupons',
      cards: [schema, api, other],
    });
    expect(subjects(hosted, branch).slice(2)).toEqual(['Theirs', 'Revert "Redeem coupons"', 'Add a feed']);
    expect(pull.body).toMatch(/^My note[^]*Undone: Redeem coupons[^]*### Add a feed[^]*I tested it$/);
    github.requests.length = 0;
    expect((await repo.cli(['pr'])).stdout).toBe(`${url} is up to date.\n`);
    expect(github.requests.filter(({ method }) => method !== 'GET')).toEqual([]);

    // Nothing but the record says that these were merged.
    hosted.merge(1, 'squash', { message: 'Coupons' });
    hosted.commit('main', { [`${schema}.txt`]: 'edited since' });
    const later = await land('List coupons', { after: [schema] });
    expect(await repo.junro('pr')).toMatchObject({ cards: [later], url: hosted.pulls[1].url });
  },
);

story(
  'each failure gives its cause, and asking again finishes one pull request',
  { fork: true },
  async (made) => {
    const { repo, hosted, fork, github, land, refusal } = made;
    const id = await land('Add a feed');
    fork.protect('junro');
    expect(await refusal()).toContain('Protected branch update failed');
    fork.denyPushes();
    expect(await refusal()).toContain('Permission to me/shop.git denied');
    fork.allowPushes();
    expect((await repo.show(id)).pull).toBeUndefined();

    // Junro dies during the checks, and then once the remote has taken the push.
    const [inCheck, afterPush] = [`${repo.stage}/killer`, `${fork.bare}/hooks/post-receive`];
    for (const killer of [inCheck, afterPush]) {
      repo.write(killer, `#!/bin/sh\nrm "$0"\nkill -9 "$(cat '${repo.stage}/junro.pid')"\n`);
      chmodSync(killer, 0o755);
    }
    repo.write(
      `${repo.stage}/pid.cjs`,
      `require('fs').writeFileSync('${repo.stage}/junro.pid', String(process.pid))`,
    );
    repo.write(
      '.junro/config.json',
      JSON.stringify({
        ...JSON.parse(repo.read('.junro/config.json')),
        checks: { test: `${inCheck} || true` },
      }),
    );
    const killed = () => repo.cli(['pr'], { env: { NODE_OPTIONS: `-r ${repo.stage}/pid.cjs` } });
    expect([(await killed()).code, fork.git('branch', '--list', 'junro/*')]).toEqual([-1, '']);
    expect((await killed()).code).toBe(-1);
    expect(repo.board().pulls).toMatchObject([{ cards: [], pushing: { cards: [id] } }]);

    github.trouble('signed-out');
    expect(await refusal()).toContain('gh auth login');
    github.recover();
    github.trouble('primary-limit', ({ method }) => method === 'POST');
    expect(await refusal()).toMatch(/is pushed, but.*used up its rate limit.*Try again after/);
    github.trouble('lost-reply', ({ method }) => method === 'POST');
    expect(await refusal()).toContain('is pushed, but its pull request was not written');
    github.recover();
    const { branch, url } = await repo.junro('pr');
    expect(hosted.pulls).toMatchObject([{ url, head: branch, from: { owner: 'me' } }]);
    expect(subjects(fork, branch)).toEqual(['Add a feed']);

    hosted.pulls[0].state = 'closed';
    const asks = await Promise.all([repo.junro('pr'), repo.junro('pr')]);
    expect(asks).toMatchObject(Array(2).fill({ branch: `${branch}-2`, url: hosted.pulls[1].url }));
  },
);

story(
  'imported issues are shipped in Japanese, each is closed with its last part, and none comes back',
  {
    files: {
      'docs/pull_request_template.md': '\ufeff## 概要\r\n\r\n## 確認\r\n\r\n- [ ] 動作を確認した\r\n',
    },
  },
  async ({ repo, hosted }) => {
    repo.env.JUNRO_LANG = 'ja';
    const tax = hosted.addIssue({ title: '消費税に対応する' });
    hosted.addIssue({ title: '税率を追加する', parent: tax, body: '- [ ] 軽減税率を返す' });
    hosted.addIssue({ title: '合計に税を加える', parent: tax });
    hosted.addIssue({ title: '無関係' });
    const [rates, total, whole] = (await repo.junro('import', tax.url)).cards.map(({ id }) => id);
    repo.script(rates, `write('rates.txt'); done('Fixes #4.')`);
    await repo.run(rates, total);
    await repo.junro('done', whole);
    const stillOpen = () => hosted.issues.flatMap(({ number, state }) => (state === 'open' ? number : []));

    const { title, body } = await repo.junro('pr', rates);
    expect(title).toBe('税率を追加する');
    expect(body).toMatch(
      /^## 概要\n\n[^\r]*未確認: 軽減税率を返す[^\r]*\n\n## 確認\n\n- \[ \] 動作を確認した$/,
    );
    hosted.merge(5, 'squash');
    expect(stillOpen()).toEqual([1, 3, 4]);

    expect(await repo.junro('pr')).toMatchObject({ cards: [total] });
    hosted.merge(6, 'rebase');
    expect(stillOpen()).toEqual([4]);
    expect(await repo.junro('import', tax.url)).toMatchObject({ cards: [], known: 3, clashes: [] });
  },
);

story(
  'with a plain remote and no gh it pushes, but never work that conflicts or fails on the base',
  {},
  async (made) => {
    const { repo, hosted, github, land, refusal } = made;
    github.uninstallGh();
    repo.git('remote', 'set-url', 'origin', hosted.bare);
    repo.commit('notes.txt', 'mine');
    const notes = await land('Edit the notes', { does: `write('notes.txt')` });
    expect(await refusal()).toMatch(
      /conflicts with origin\/main in notes\.txt.*Change notes\.txt.*push them first/,
    );
    repo.git('push', 'origin', 'main');

    const feed = await land('Add a feed', { does: `write('feed.md', 'BAD')` });
    const check = repo.read('check.js');
    hosted.commit('main', { 'check.js': check.replace('.txt', '.md') });
    expect(await refusal()).toContain(`${feed} does not pass on origin/main`);
    hosted.commit('main', { 'check.js': 'process.exit(1)' });
    expect(await refusal()).toContain('origin/main fails even without the new work');
    expect((await repo.junro('pr', '--draft', '--dry-run')).body).toContain('test fails, as it does without');
    expect(hosted.git('branch', '--list', 'junro/*')).toBe('');
    hosted.commit('main', { 'check.js': check });

    await repo.junro('revert', feed);
    expect(await refusal(feed)).toContain(`${feed} has no landed commit to ship`);
    await repo.junro('apply');
    expect(await refusal()).toContain('name them');
    const { branch, url } = await repo.junro('pr', notes);
    expect(url).toBeNull();

    // Its second landing is built on a file that the branch does not have yet.
    hosted.commit('main', { 'late.txt': 'theirs' });
    repo.git('pull', '--no-rebase', 'origin', 'main');
    repo.script(notes, `write('late.txt')`);
    await repo.junro('retry', notes, '--agent', 'test');
    expect(await repo.junro('pr')).toMatchObject({ branch, cards: [notes] });
    expect(subjects(hosted, branch)).toEqual([
      'Edit the notes',
      expect.stringMatching(/^Merge/),
      'Edit the notes',
    ]);

    hosted.merge(hosted.addPull({ head: branch }).number, 'squash');
    expect(await refusal(notes)).toContain(`already has the work of ${notes}`);
  },
);
