import { createReadStream } from 'node:fs';
import { resolve } from 'node:path';
import { PassThrough } from 'node:stream';
import { readFile } from 'node:fs/promises';
import { git, tryGit } from './git';

// Commits travel between repositories as packs. Unlike a bundle, a pack names no refs.

/** Of the commit itself, whose message may become the card's. */
const MOST_COMMIT_BYTES = 100_000;

/** The objects of `commit` and its history that a repository with the commits `has` lacks. */
export async function* packOf(root: string, commit: string, has: string[]): AsyncGenerator<Buffer> {
  const output = new PassThrough();
  const input = [commit, ...has.map((each) => `^${each}`), ''].join('\n');
  // `--shallow` also leaves out the files of those in `has` that are not its ancestors.
  const args = [
    'pack-objects',
    '--revs',
    '--thin',
    '--shallow',
    '--delta-base-offset',
    '--stdout',
    '--quiet',
  ];
  const packed = git(root, args, { input, output }).finally(() => output.end());
  packed.catch(() => undefined);
  try {
    yield* output;
  } finally {
    output.destroy();
  }
  await packed;
}

/** Those of `commits` that this repository has. */
export async function knownCommits(root: string, commits: string[]): Promise<string[]> {
  if (commits.length === 0) return [];
  const input = `${commits.join('\n')}\n`;
  const known = await git(root, ['rev-list', '--no-walk', '--ignore-missing', '--stdin'], { input });
  return known.split('\n').filter(Boolean);
}

/** For a pack of the person's own history, which may well hold old objects that fsck dislikes. */
export async function addPack(root: string, file: string): Promise<void> {
  await git(root, ['index-pack', '--stdin', '--fix-thin'], { input: createReadStream(file) });
}

/**
 * Takes in a pack from a machine that is not trusted. Returns why it does not hold `commit`, whole and sound, as the
 * only child of `parent`. Git's strict checks refuse paths such as `.git` and `..`.
 */
export async function admitPack(
  root: string,
  file: string,
  commit: string,
  parent: string,
): Promise<string | undefined> {
  const unpacked = await tryGit(root, ['unpack-objects', '--strict', '-q'], {
    input: createReadStream(file),
  });
  if (unpacked.code !== 0) return unpacked.stderr.trim();
  const listed = await tryGit(root, ['rev-list', '--objects', '--parents', commit, `^${parent}`, '--']);
  if (listed.code !== 0) return listed.stderr.trim();
  if (!listed.stdout.startsWith(`${commit} ${parent}\n`)) return `${commit} is not on ${parent}`;
  const bytes = Number(await git(root, ['cat-file', '-s', commit]));
  return bytes > MOST_COMMIT_BYTES ? `${commit} has ${bytes} bytes` : undefined;
}

/** The commits at which a shallow clone's history ends. */
export async function shallowCommits(root: string): Promise<string[]> {
  const file = resolve(root, await git(root, ['rev-parse', '--git-path', 'shallow']));
  return (await readFile(file, 'utf8').catch(() => '')).split('\n').filter(Boolean);
}
