import { t } from '@vscode/l10n';
import type { Group } from '../../core/board/groups';
import type { Card } from '../../core/board/card';
import { shorten } from '../../core/run/prose';
import { type WorkState, workStateOf } from '../../core/board/work';
import type { HeldBack } from '../../core/run/batch';
import { wordWait } from './limit';

export function wordGroup(group: Group): string {
  return {
    running: t('Running'),
    ready: t('Ready'),
    blocked: t('Blocked'),
    paused: t('Paused'),
    missing: t('Missing Prerequisite'),
    attention: t('Needs Attention'),
    done: t('Done'),
    archived: t('Archived'),
  }[group];
}

export const wordWaiting = (ids: string[]): string => t('after {0}', ids.join(', '));

export function wordHeldBack(held: HeldBack): string {
  if (held.why === 'limit') return wordWait(held.limit);
  if (held.why === 'obstacle') return t('{0} cannot start. {1}', held.id, held.detail);
  return t('{0} is held back until {1} ends: outside git, editing cards take turns.', held.id, held.other);
}

export function wordUnseenFiles(files: string[]): string {
  const named = files.slice(0, 3).join(', ') + (files.length > 3 ? ', …' : '');
  return t('Agents start from your last commit, so they will not see your uncommitted changes ({0}).', named);
}

/** Each card is followed by the one that waits for it, as in the graph. */
export function wordArrows(loop: string[]): string {
  const ids = loop.toReversed();
  return (ids.length > 24 ? [...ids.slice(0, 12), '…', ...ids.slice(-12)] : ids).join(' → ');
}

export const wordLoop = (loop: string[]): string =>
  t(
    'These cards wait for each other in a cycle, so none can start: {0}. Remove one of those links.',
    wordArrows(loop),
  );

export function wordSetupNeeded({ files, command }: { files: string[]; command?: string }): string {
  const named = files.slice(0, 3).join(', ');
  return command
    ? t('The dependencies have changed ({0}), so your checkout needs its set-up: {1}', named, command)
    : t('The dependencies have changed ({0}), so your checkout needs its set-up: install them again.', named);
}

export function wordWorkState(state: WorkState): string {
  const words: Record<WorkState, string> = {
    none: '',
    kept: t('Work kept'),
    'with-person': t('With you'),
    'awaiting-review': t('Awaiting review'),
    landed: t('Landed, not applied'),
    applied: t('Applied'),
    undone: t('Undone'),
    discarded: t('Discarded'),
  };
  return words[state];
}

export const nameOf = ({ id, title }: Card): string => `${id} ${shorten(title, 60)}`;

/** Why a paused card is paused, where its work is the reason. */
export function wordPause(card: Card): string | undefined {
  const state = workStateOf(card, new Set());
  return state === 'undone' || state === 'discarded' ? wordWorkState(state) : undefined;
}
