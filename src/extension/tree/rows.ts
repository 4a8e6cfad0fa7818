import { t } from '@vscode/l10n';
import { heldBackOf } from '../../app/runs/dispatch';
import { wordGroup } from '../../app/wording/board';
import { wordHalt } from '../../app/wording/run';
import { isUnread } from '../../core/attention/notices';
import type { Group, Standing } from '../../core/board/groups';
import type { HeldBack } from '../../core/run/batch';
import type { LiveProject } from '../live-project';
import { choices } from '../settings';
import { oneLine } from '../text';
import { cardRow, type Surroundings } from './card-row';
import type { Row } from './row';

const ORDER: Group[] = ['attention', 'running', 'ready', 'blocked', 'missing', 'paused', 'done', 'archived'];
const ALWAYS: Group[] = ['ready', 'blocked', 'paused', 'done'];
const FINISHED: Group[] = ['done', 'archived'];

/** A group shows this many cards at a time, which keeps a refresh cheap however large the board. */
const PAGE = 100;

/** How many pages a group has been asked to show. */
export type Pages = (root: string, group: Group) => number;

/** Nothing at all where no project has anything to show, which brings up the welcome view. */
export function rowsOf(projects: readonly LiveProject[], pages: Pages): Row[] {
  const rows = projects.map((live): Row => {
    const { root, name } = live.project;
    const children = projectRows(live, pages);
    return {
      key: root,
      root,
      label: oneLine(name),
      tooltip: root,
      icon: ['repo'],
      traits: ['project'],
      children,
    };
  });
  return rows.length > 1 && rows.some(({ children }) => children?.length)
    ? rows
    : rows.flatMap(({ children }) => children ?? []);
}

export function heldBackIn({ project, board, workflows, groups }: LiveProject): Map<string, HeldBack> {
  const ready = groups.ready.slice(0, PAGE).flatMap(({ card }) => (card.unapproved ? [] : card));
  const heldBack = heldBackOf(project, board, workflows, choices(project.root), ready);
  return new Map(heldBack.map((held) => [held.id, held]));
}

function projectRows(live: LiveProject, pages: Pages): Row[] {
  const { root } = live.project;
  if (live.trouble) return troubleRows(root, live.trouble, live.damaged);
  const answers = live.board.cards
    .filter(isUnread)
    .flatMap(({ id, origin }) => (origin.kind === 'card' ? [[origin.id, id] as const] : []));
  const around = { root, git: live.project.git, heldBack: heldBackIn(live), answers: new Map(answers) };
  const groups = ORDER.filter(
    (group) => live.groups[group].length > 0 || (ALWAYS.includes(group) && live.board.cards.length > 0),
  );
  return [
    ...haltRows(live),
    ...unappliedRows(live),
    ...groups.map((group) => groupRow(group, live.groups[group], around, pages(root, group) * PAGE)),
  ];
}

function groupRow(group: Group, standings: Standing[], around: Surroundings, limit: number): Row {
  const { root, answers } = around;
  const key = `${root} ${group}`;
  const folded = FINISHED.includes(group);
  const waits = ({ card }: Standing): boolean => isUnread(card) || answers.has(card.id);
  const endOf = ({ card }: Standing): number => card.runs.at(-1)?.endedAt ?? 0;
  // Rank means nothing once a card is finished.
  const ordered = folded
    ? standings.toSorted((a, b) => Number(waits(b)) - Number(waits(a)) || endOf(b) - endOf(a))
    : standings;
  const children = ordered.slice(0, limit).map((standing) => cardRow(standing, around));
  if (standings.length > limit) {
    children.push({
      key: `${key} more`,
      root,
      group,
      label: t('Show More'),
      description: t('{0} not shown', standings.length - limit),
      icon: ['ellipsis'],
      click: { command: 'junro.showMore' },
    });
  }
  const unread = standings.filter(waits).length;
  const description = [standings.length, ...(unread > 0 ? [t('{0} unread', unread)] : [])].join(' · ');
  const traits = standings.length > 0 ? [`all_${group}`] : [];
  return { key, root, group, label: wordGroup(group), description, traits, children, folded };
}

function unappliedRows({ project: { root }, unapplied }: LiveProject): Row[] {
  if (!unapplied) return [];
  const { cards, diff, branch } = unapplied;
  return [
    {
      key: `${root} unapplied`,
      root,
      label: t('Landed, not applied'),
      description: t('cards: {0} · files: {1}', cards.length, diff.changes.length),
      tooltip: t('This work is on junro/landed. Apply brings it into {0}.', branch),
      icon: ['git-merge', 'charts.purple'],
      traits: ['unapplied'],
      click: { command: 'junro.reviewLanded' },
    },
  ];
}

function haltRows({ project: { root }, board: { halt }, groups }: LiveProject): Row[] {
  if (!halt || groups.ready.length === 0) return [];
  const why = oneLine(wordHalt(halt), 600);
  return [
    { key: `${root} halt`, root, label: why, tooltip: why, icon: ['stop-circle', 'list.warningForeground'] },
  ];
}

function troubleRows(root: string, trouble: string, damaged: boolean): Row[] {
  const problem: Row = {
    key: `${root} trouble`,
    root,
    label: damaged ? t('The board is damaged') : t('The board cannot be read'),
    description: damaged ? undefined : oneLine(trouble),
    tooltip: oneLine(trouble, 600),
    icon: ['error', 'list.errorForeground'],
  };
  const remedy: Row = {
    key: `${root} restore`,
    root,
    label: t('Restore from Backup'),
    icon: ['history', 'textLink.foreground'],
    click: { command: 'junro.restoreBackup' },
  };
  return damaged ? [problem, remedy] : [problem];
}
