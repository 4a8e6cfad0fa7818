import { isUnread } from '../core/attention/notices';
import type { LiveProject } from './live-project';

export type CardCounts = Record<
  'cards' | 'running' | 'ready' | 'blocked' | 'attention' | 'unread' | 'unapplied',
  number
>;

/** The counts that the status bar and the sidebar's badge show, over all projects of the window. */
export function countCards(projects: readonly LiveProject[]): CardCounts {
  const sum = (count: (live: LiveProject) => number): number =>
    projects.reduce((total, live) => total + count(live), 0);
  return {
    cards: sum(({ board }) => board.cards.length),
    running: sum(({ groups }) => groups.running.length),
    ready: sum(({ groups }) => groups.ready.length),
    blocked: sum(({ groups }) => groups.blocked.length + groups.missing.length),
    attention: sum(({ groups }) => groups.attention.length),
    unread: sum(({ board }) => board.cards.filter(isUnread).length),
    // A revert, or the work of a deleted card, is something to apply although no card stands for it.
    unapplied: sum(({ unapplied }) => (unapplied ? unapplied.cards.length || 1 : 0)),
  };
}
