import { chmodSync } from 'node:fs';
import { expect, test } from 'vitest';
import { makeRepo } from '../integration/support/repo';
import { startGitHub } from './stand-in/github';

/**
 * A repository as `makeRepo` gives it, cloned from acme/shop on a stand-in for GitHub, with the real gh signed in there.
 * `hosted` is acme/shop. With `fork`, that is the remote `upstream`, and `origin` is me/shop.
 */
export async function makeProject({ fork: isForked = false, ...options } = {}) {
  const repo = makeRepo(options);
  const github = await startGitHub(repo.stage, repo.env, repo.onFinished);
  const publish = (remote, owner) => {
    const repository = github.addRepository(owner, 'shop');
    repo.git('remote', 'add', remote, repository.sshUrl);
    repo.git('push', '--set-upstream', remote, 'main');
    repo.git('remote', 'set-head', remote, 'main');
    return repository;
  };
  const hosted = publish(isForked ? 'upstream' : 'origin', 'acme');
  const fork = isForked ? publish('origin', github.user) : undefined;
  return { repo, github, hosted, fork };
}

/** A test on a project of its own. The options of `makeProject` may come before the body. */
export function story(name, ...rest) {
  const body = rest.pop();
  test.concurrent(name, async ({ onTestFinished }) => {
    const made = await makeProject({ ...rest[0], onFinished: onTestFinished });
    const { repo } = made;
    await body({
      ...made,
      /** Adds a card and lands it. */
      async land(title, fields = {}) {
        const id = await repo.add(title, fields);
        expect((await repo.run(id)).landed).toContain(id);
        return id;
      },
      landed: (file) => repo.git('show', `junro/landed:${file}`),
      unapplied: async () =>
        [...(await repo.cli(['diff'])).stdout.matchAll(/^\+\+\+ b\/(.*)/gm)].map((m) => m[1]),
      /** What `junro pr` says as it refuses. */
      async refusal(...args) {
        const { code, stderr } = await repo.cli(['pr', ...args]);
        expect(code, stderr).toBe(1);
        return stderr;
      },
      prePush(script) {
        repo.write('.git/hooks/pre-push', `#!/bin/sh\nrm "$0"\n${script}\n`);
        chmodSync(`${repo.root}/.git/hooks/pre-push`, 0o755);
      },
    });
  });
}
