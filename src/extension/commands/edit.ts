import { t } from '@vscode/l10n';
import { commands, QuickPickItemKind, window } from 'vscode';
import * as actions from '../../app/actions/cards';
import { createCards, updateCard } from '../../app/cards/cards';
import { wordRefusal } from '../../app/wording/refusal';
import type { Card } from '../../core/board/card';
import { LIMITS } from '../../core/board/edits';
import { refusalOf } from '../../core/refusal';
import { cardFrom, type CardItem, cardItems, projectFrom, refTo } from '../card-ref';
import type { CommandTable } from '../command';
import type { LiveProject } from '../live-project';
import { labelText } from '../text';
import type { Workspace } from '../workspace';
import { nameOf } from './prompts';

/** The person's own edits. The sidebar shows each at once, so none is confirmed. */
export function editCommands(workspace: Workspace): CommandTable {
  return {
    'junro.addCard': (ref: unknown) => addCard(workspace, ref),
    'junro.editCard': (ref: unknown) => editCard(workspace, ref),
    'junro.renameCard': (ref: unknown) => renameCard(workspace, ref),
    'junro.setPrerequisites': (ref: unknown) => setPrerequisites(workspace, ref),
  };
}

function askTitle(title: string, value?: string): Thenable<string | undefined> {
  const limit = LIMITS.title;
  return window.showInputBox({
    title,
    value,
    placeHolder: t('What is to be done, in one line'),
    ignoreFocusOut: true,
    validateInput: (text) =>
      text.trim().length > limit ? wordRefusal({ kind: 'too-long', field: 'title', limit }) : undefined,
  });
}

async function addCard(workspace: Workspace, ref: unknown): Promise<void> {
  const live = await projectFrom(workspace, ref);
  const title = live && (await askTitle(t('Add Card')));
  if (live && title?.trim()) await createCards(live.project, [{ title }]);
}

async function editCard(workspace: Workspace, ref: unknown): Promise<void> {
  const found = await cardFrom(workspace, ref, actions.editCard);
  if (found) await commands.executeCommand('junro.openCard', refTo(found.live, found.card));
}

async function renameCard(workspace: Workspace, ref: unknown): Promise<void> {
  const found = await cardFrom(workspace, ref, actions.renameCard);
  if (!found) return;
  const title = await askTitle(t('Rename {0}', found.card.id), found.card.title);
  if (title !== undefined) await updateCard(found.live.project, found.card.id, { title });
}

async function setPrerequisites(workspace: Workspace, ref: unknown): Promise<void> {
  const found = await cardFrom(workspace, ref, actions.setPrerequisites);
  if (found) await askPrerequisites(found.live, found.card, found.card.after);
}

/** A refused choice comes back as it was ticked, with the reason above it. */
async function askPrerequisites(
  live: LiveProject,
  card: Card,
  ticked: string[],
  refused?: string,
): Promise<void> {
  const current = ticked.map((id): CardItem => {
    const title = live.board.cards.find((other) => other.id === id)?.title;
    return { id, label: title ? labelText(title) : t('Deleted card'), description: id, picked: true };
  });
  const others = cardItems(live, ({ card: { id } }) => id !== card.id && !ticked.includes(id));
  const heading = { label: t('Prerequisites'), kind: QuickPickItemKind.Separator };
  const picked = await window.showQuickPick<CardItem>([heading, ...current, ...others], {
    title: refused ?? labelText(t('Prerequisites of {0}', nameOf(card))),
    placeHolder: t('Tick the cards that must be done first'),
    canPickMany: true,
    matchOnDescription: true,
  });
  if (!picked) return;
  const after = picked.flatMap(({ id }) => id ?? []);
  try {
    await updateCard(live.project, card.id, { after });
  } catch (error) {
    const refusal = refusalOf(error);
    if (refusal?.kind !== 'cycle' && refusal?.kind !== 'too-many-prerequisites') throw error;
    await askPrerequisites(live, card, after, wordRefusal(refusal));
  }
}
