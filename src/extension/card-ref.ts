import { t } from '@vscode/l10n';
import { type QuickPickItem, QuickPickItemKind, Uri, window } from 'vscode';
import * as z from 'zod';
import type { CardAction } from '../app/actions/action';
import { plainLabel } from '../app/actions/table';
import { wordGroup } from '../app/wording/board';
import { cardsOf } from '../core/board/board';
import type { Card } from '../core/board/card';
import { GROUPS, type Standing } from '../core/board/groups';
import type { LiveProject } from './live-project';
import { labelText } from './text';
import type { Workspace } from './workspace';

/** What every project command takes as its first argument. Every row of the sidebar is one. */
export const ProjectRef = z.object({ root: z.string() });
export type ProjectRef = z.infer<typeof ProjectRef>;

/** What every card command takes as its first argument. The second may be a whole selection of them. */
export const CardRef = ProjectRef.extend({ id: z.string() });
export type CardRef = z.infer<typeof CardRef>;

export const refTo = ({ project }: LiveProject, { id }: Pick<Card, 'id'>): CardRef => ({
  root: project.root,
  id,
});

/** The project that a command's argument names (a `ProjectRef` or a file), or else the person's pick. */
export async function projectFrom(workspace: Workspace, ref?: unknown): Promise<LiveProject | undefined> {
  await workspace.ready;
  const named = ProjectRef.safeParse(ref).data;
  const live = named
    ? workspace.find(named.root)
    : await workspace.pick(ref instanceof Uri ? ref : undefined);
  if (live) await Promise.all([workspace.programs.install(), live.refresh()]);
  return live;
}

/** What to offer when a card command is run with no card, as from the palette. */
export type CardQuestion = Pick<CardAction, 'label' | 'applies' | 'many'>;

/** The argument of a key binding, which stands for the sidebar's selection. */
const SELECTION = 'selection';

/** The cards that a command's arguments name, as they stand now. Undefined if the person picks none. */
export async function cardsFrom(
  workspace: Workspace,
  args: readonly unknown[],
  question: CardQuestion,
): Promise<{ live: LiveProject; cards: Card[] } | undefined> {
  const [ref, selection] = args[0] === SELECTION ? [workspace.selection[0], workspace.selection] : args;
  const live = await projectFrom(workspace, ref);
  if (!live) return undefined;
  // Refuses with the real cause, where an empty board would only say that there is no such card.
  if (live.trouble) await live.project.store.read();
  const first = CardRef.safeParse(ref).data;
  const selected = (Array.isArray(selection) ? selection : [])
    .flatMap((each) => CardRef.safeParse(each).data ?? [])
    .flatMap(({ root, id }) => (root === live.project.root ? id : []));
  const named = first && (selected.includes(first.id) ? selected : [first.id]);
  const ids = named ?? (await pickCards(live, question));
  return ids.length > 0 ? { live, cards: cardsOf(live.board, ids) } : undefined;
}

/** The same for a command that takes one card. */
export async function cardFrom(
  workspace: Workspace,
  ref: unknown,
  question: CardQuestion,
): Promise<{ live: LiveProject; card: Card } | undefined> {
  const { live, cards: [card] = [] } = (await cardsFrom(workspace, [ref], question)) ?? {};
  return live && card && { live, card };
}

export type CardItem = QuickPickItem & { id?: string };

/** Cards for a quick pick, under their groups. */
export function cardItems(live: LiveProject, fits: (standing: Standing) => boolean = () => true): CardItem[] {
  return GROUPS.flatMap((group): CardItem[] => {
    const items = live.groups[group]
      .filter(fits)
      .map(({ card: { id, title } }) => ({ id, label: labelText(title), description: id }));
    return items.length > 0 ? [{ label: wordGroup(group), kind: QuickPickItemKind.Separator }, ...items] : [];
  });
}

async function pickCards(live: LiveProject, question: CardQuestion): Promise<string[]> {
  const items = cardItems(live, (standing) => question.applies(live.situationOf(standing)));
  const placeHolder = t('{0}: which card?', plainLabel(question));
  const picked = await window.showQuickPick(items, {
    placeHolder: items.length > 0 ? placeHolder : t('There is no card that this applies to.'),
    matchOnDescription: true,
    canPickMany: question.many && items.length > 0,
  });
  return [picked ?? []].flat().flatMap(({ id }) => id ?? []);
}
