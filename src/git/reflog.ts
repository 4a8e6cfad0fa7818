import { tryGit, type Where } from './git';

export interface ReflogEntry {
  commit: string;
  /** In seconds. */
  at: number;
  /** Git's own words, such as `checkout: moving from main to side`. */
  what: string;
}

/** Newest first. Empty for a ref that is not there. */
export async function reflogOf(where: Where, ref: string): Promise<ReflogEntry[]> {
  const flags = ['--walk-reflogs', '--date=unix', '--format=%H %gd %gs'];
  const { stdout } = await tryGit(where, ['log', ...flags, ref, '--']);
  return [...stdout.matchAll(/^(\w+) \S*\{(\d+)\} ?(.*)$/gm)].map(([, commit = '', at, what = '']) => ({
    commit,
    at: Number(at),
    what,
  }));
}
