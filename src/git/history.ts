import { git } from './git';

export const CARD_TRAILER = 'Junro-Card';
export const UNDO_TRAILER = 'Junro-Undo';

export interface Commit {
  id: string;
  /** Its trailers, such as `Junro-Card: dz12`. A squash holds those of all its commits, often indented. */
  trailers: string[];
  /** The commits that it says it reverts. */
  reverts: string[];
}

const TRAILER = /^[\s>*-]*(Junro-(?:Card|Undo)): *([a-z]+\d+)\s*$/gm;

/** The commits of a range, oldest first. */
export async function commitsIn(root: string, range: string[], paths: string[] = []): Promise<Commit[]> {
  const only = paths.map((path) => `:(literal)${path}`);
  const log = await git(root, [
    'log',
    '--reverse',
    '--topo-order',
    '-z',
    '--format=%H%n%B',
    ...range,
    '--',
    ...only,
  ]);
  return log
    .split('\0')
    .filter(Boolean)
    .map((entry) => ({
      id: entry.slice(0, entry.indexOf('\n')),
      trailers: [...entry.matchAll(TRAILER)].map(([, name, id]) => `${name}: ${id}`),
      reverts: entry.match(/(?<=^This reverts commit )[\da-f]{40,}/gm) ?? [],
    }));
}

/** The cards that these commits land or undo. */
export const cardsIn = (commits: Commit[]): string[] => [
  ...new Set(commits.flatMap(({ trailers }) => trailers.map((trailer) => trailer.replace(/.* /, '')))),
];

export async function recentSubjects(root: string, commit: string): Promise<string[]> {
  return (await git(root, ['log', '--no-merges', '--max-count=20', '--format=%s', commit, '--'])).split('\n');
}
