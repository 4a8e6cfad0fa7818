import { git, tryGit } from '../git/git';
import { hasGh } from './gh';
import type { Repositories } from './pulls';
import { type Repository, repositoryAt } from './repository';

/** Where the base branch is fetched from, and where branches are pushed. With a fork, they differ. */
export interface Remotes {
  base: string;
  push: string;
  /** The repositories behind the two remotes, or why GitHub cannot be asked. */
  github: Repositories | 'no-gh' | 'not-github';
}

/** As in gh. */
const USUAL_BASES = ['upstream', 'github', 'origin'];

/** Undefined if the project has no remote. It asks nothing of the network. */
export async function findRemotes(root: string): Promise<Remotes | undefined> {
  const names = (await git(root, ['remote'])).split('\n');
  const firstOf = (...wanted: (string | undefined)[]): string | undefined =>
    wanted.find((name) => name && names.includes(name));
  const { stdout: settings } = await tryGit(root, [
    'config',
    '--get-regexp',
    '^remote\\.(pushdefault|.*\\.gh-resolved)$',
  ]);
  // `gh repo set-default` writes this.
  const chosen = /^remote\.(.+)\.gh-resolved base$/m.exec(settings)?.[1];
  const base = firstOf(chosen, ...USUAL_BASES, names[0]);
  if (!base) return undefined;
  const push = firstOf([...settings.matchAll(/^remote\.pushdefault (.+)$/gm)].at(-1)?.[1], 'origin') ?? base;
  return { base, push, github: await repositoriesOf(root, base, push) };
}

/** Undefined if that remote is not on GitHub. */
export const repositoryOf = async (
  root: string,
  remote: string,
  use: 'fetch' | 'push' = 'fetch',
): Promise<Repository | undefined> =>
  repositoryAt(await git(root, ['remote', 'get-url', ...(use === 'push' ? ['--push'] : []), '--', remote]));

async function repositoriesOf(
  root: string,
  baseRemote: string,
  pushRemote: string,
): Promise<Remotes['github']> {
  if (!(await hasGh())) return 'no-gh';
  const [base, push] = await Promise.all([
    repositoryOf(root, baseRemote),
    repositoryOf(root, pushRemote, 'push'),
  ]);
  return base && push?.host === base.host ? { base, push } : 'not-github';
}
