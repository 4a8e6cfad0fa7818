import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const DECLINES = {
  protected: [
    'protected branch hook declined',
    'error: GH006: Protected branch update failed for REF.\nerror: Changes must be made through a pull request.',
  ],
  ruleset: [
    'push declined due to repository rule violations',
    'error: GH013: Repository rule violations found for REF.\n\n- Cannot create ref due to creations being restricted.',
  ],
};

/** A repository on the stand-in: a bare one for git, with its issues and pull requests. */
export function makeRepository(github, owner, name) {
  const bare = join(github.folder, owner, `${name}.git`);
  const clone = join(github.folder, owner, `${name}.teammate`);
  const gitIn =
    (cwd) =>
    (...args) =>
      execFileSync('git', ['-c', 'user.name=Teammate', '-c', 'user.email=teammate@example.test', ...args], {
        cwd,
        env: github.env,
        encoding: 'utf8',
        stdio: 'pipe',
      }).trim();
  const git = gitIn(bare);
  const teammate = gitIn(clone);
  mkdirSync(bare, { recursive: true });
  git('init', '--bare', '--initial-branch=main');

  /** Changes a branch in a teammate's clone. It is fetched back, so no protection applies. */
  function change(branch, work) {
    if (!existsSync(clone)) git('clone', bare, clone);
    teammate('fetch', 'origin', repository.tip(branch) ? branch : 'main');
    teammate('checkout', '--detach', 'FETCH_HEAD');
    work();
    git('fetch', clone, `+HEAD:refs/heads/${branch}`);
    return repository.tip(branch);
  }

  function numbered(list, kind, fields) {
    const number =
      fields.number ??
      Math.max(0, ...[...repository.issues, ...repository.pulls].map((each) => each.number)) + 1;
    const made = {
      number,
      url: `${repository.url}/${kind}/${number}`,
      repository,
      title: `Number ${number}`,
      body: '',
      state: 'open',
      author: github.user,
      ...fields,
    };
    list.push(made);
    return made;
  }

  const repository = {
    owner,
    name,
    bare,
    url: `https://${github.host}/${owner}/${name}`,
    sshUrl: `git@${github.host}:${owner}/${name}.git`,
    issues: [],
    pulls: [],
    /** Runs git in the bare repository. */
    git,
    tip: (branch) => git('for-each-ref', '--format=%(objectname)', `refs/heads/${branch}`) || undefined,

    /** Any further field is kept for the routes. */
    addIssue: (fields = {}) => numbered(repository.issues, 'issues', { labels: [], ...fields }),
    /** `head` is a branch of the repository `from`. */
    addPull(fields) {
      const pull = numbered(repository.pulls, 'pull', {
        base: 'main',
        from: repository,
        draft: false,
        merged: false,
        ...fields,
      });
      repository.headOf(pull);
      return pull;
    },
    /** The pull request's last commit. Its `refs/pull/N/head` follows the branch while it is open. */
    headOf(pull) {
      const tip = pull.state === 'open' && pull.from.tip(pull.head);
      if (tip && tip !== pull.sha)
        git('fetch', pull.from.bare, `+refs/heads/${pull.head}:refs/pull/${pull.number}/head`);
      return (pull.sha = tip || pull.sha);
    },

    /** A teammate's commit. A new branch starts at main. */
    commit: (branch, files, message = 'A change by a teammate') =>
      change(branch, () => {
        for (const [file, text] of Object.entries(files)) {
          mkdirSync(dirname(join(clone, file)), { recursive: true });
          writeFileSync(join(clone, file), text);
        }
        teammate('add', '--all');
        teammate('commit', '-m', message);
      }),

    /** `method` is merge, squash or rebase. Without `message`, it is GitHub's default. */
    merge(number, method, { message = undefined, deleteBranch = false } = {}) {
      const pull = repository.pulls.find((each) => each.number === number);
      const head = repository.headOf(pull);
      pull.mergeCommit = change(pull.base, () => {
        teammate('fetch', 'origin', `refs/pull/${number}/head`);
        if (method === 'merge') {
          const usual = `Merge pull request #${number} from ${pull.from.owner}/${pull.head}\n\n${pull.title}`;
          teammate('merge', '--no-ff', '-m', message ?? usual, head);
        } else if (method === 'squash') {
          const usual = `${pull.title} (#${number})\n\n${teammate('log', '--reverse', '--no-merges', '--format=* %B', `HEAD..${head}`)}`;
          teammate('merge', '--squash', head);
          teammate('commit', '-m', message ?? usual);
        } else teammate('rebase', '--force-rebase', teammate('rev-parse', 'HEAD'), head);
      });
      Object.assign(pull, { state: 'closed', merged: true });
      // Only a merge into the default branch closes issues, by its description or by its commits.
      const said = pull.base === 'main' ? `${pull.body}\n${git('log', '--format=%B', pull.mergeCommit)}` : '';
      for (const issue of repository.issues)
        if (new RegExp(`\\b(close[sd]?|fix(e[sd])?|resolve[sd]?):? #${issue.number}\\b`, 'i').test(said))
          issue.state = 'closed';
      if (deleteBranch) pull.from.git('update-ref', '-d', `refs/heads/${pull.head}`);
      return pull.mergeCommit;
    },

    /** Declines pushes to a branch, or to all below a name such as `junro`. `how` is protected or ruleset. */
    protect(branch, how = 'protected') {
      const words = [process.execPath, join(__dirname, 'decline-push.cjs'), ...DECLINES[how]].map(
        (word) => `'${word}'`,
      );
      writeFileSync(join(bare, 'hooks/proc-receive'), `#!/bin/sh\nexec ${words.join(' ')}\n`, {
        mode: 0o755,
      });
      git('config', 'receive.procReceiveRefs', `refs/heads/${branch}`);
    },
    /** The person may no longer push at all: see `ssh`. */
    denyPushes: () => writeFileSync(join(bare, 'read-only'), ''),
    allowPushes() {
      rmSync(join(bare, 'read-only'), { force: true });
      git('config', '--replace-all', 'receive.procReceiveRefs', 'refs/none');
    },
  };
  return repository;
}
