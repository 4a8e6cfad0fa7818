import { git } from './git';

export const CARD_TRAILER = 'Junro-Card';
export const UNDO_TRAILER = 'Junro-Undo';
/** Marks a copy of someone else's commit to the pull request that has this card. */
export const WITH_TRAILER = 'Junro-With';

export interface Commit {
  id: string;
  /** Its trailers, such as `Junro-Card: dz12`. A squash holds those of all its commits, often indented. */
  trailers: string[];
  /** The ids of the boards that those trailers came from, where it says. */
  boards: string[];
  /** The commits that it says it reverts. */
  reverts: string[];
  /** The card that its `Junro-With` trailer names. */
  goesWith?: string;
}

const TRAILER = /^[\s>*-]*(Junro-(?:Card|Undo)): *([a-z]+\d+)\s*$/gm;
const BOARD_TRAILER = /(?<=^[ \t>*-]*Junro-Board: *)\w+/gm;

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
      boards: entry.match(BOARD_TRAILER) ?? [],
      reverts: entry.match(/(?<=^This reverts commit )[\da-f]{40,}/gm) ?? [],
      goesWith: /^Junro-With: ([a-z]+\d+)$/m.exec(entry)?.[1],
    }));
}

/** A teammate's board has the same card ids. So `theirs` lose the trailers that came from another board than `ours`. */
export function withOwnTrailers(ours: Commit[], theirs: Commit[]): Commit[] {
  const own = ours.flatMap(({ boards }) => boards);
  const isForeign = ({ boards }: Commit): boolean =>
    own.length > 0 && boards.length > 0 && !boards.some((board) => own.includes(board));
  return theirs.map((commit) => (isForeign(commit) ? { ...commit, trailers: [] } : commit));
}

/** The commits of a range that have this trailer, and may be copies of the commit `own`. */
export async function copiesIn(
  root: string,
  range: string[],
  trailer: string,
  own: string,
): Promise<Commit[]> {
  const named = await commitsIn(root, [...range, '--fixed-strings', `--grep=${trailer}`]);
  const ours = named.length > 0 ? await commitsIn(root, ['--max-count=1', own]) : [];
  return withOwnTrailers(ours, named).filter(({ trailers }) => trailers.includes(trailer));
}

/** A card may have landed twice, and a squash then has its trailer twice. */
export const countTrailer = (commits: Commit[], trailer: string): number =>
  commits.flatMap(({ trailers }) => trailers).filter((each) => each === trailer).length;

/** The cards that these commits land or undo. */
export const cardsIn = (commits: Commit[]): string[] => [
  ...new Set(commits.flatMap(({ trailers }) => trailers.map((trailer) => trailer.replace(/.* /, '')))),
];

export async function recentSubjects(root: string, commit: string): Promise<string[]> {
  return (await git(root, ['log', '--no-merges', '--max-count=20', '--format=%s', commit, '--'])).split('\n');
}
