import { t } from '@vscode/l10n';
import { type QuickPickItem, window } from 'vscode';
import * as z from 'zod';
import type { Inbox } from '../../app/projects/inbox';
import { knownProjects } from '../../app/projects/known-projects';
import { openProject, type Project } from '../../app/project';
import { LIMITS } from '../../core/board/edits';
import type { CommandTable } from '../command';
import { labelText, oneLine } from '../text';
import type { Workspace } from '../workspace';

/** A row of the Inbox view. */
const InboxRow = z.object({ id: z.string(), title: z.string() });
type InboxRow = z.infer<typeof InboxRow>;

export function inboxCommands(workspace: Workspace, inbox: Inbox): CommandTable {
  return {
    'junro.addToInbox': async () => {
      const title = await askTitle(t('Add to Inbox'));
      if (title) await inbox.add(title);
    },
    'junro.editInInbox': async (row: unknown) => {
      const card = InboxRow.parse(row);
      const title = await askTitle(t('Edit'), card.title);
      if (title) await inbox.rename(card.id, title);
    },
    'junro.deleteFromInbox': async (row: unknown, selection: unknown) => {
      const cards = chosen(row, selection);
      const detail = cards.map(({ title }) => oneLine(title, 80)).join('\n');
      if (await window.showWarningMessage(t('Delete from the Inbox?'), { modal: true, detail }, t('Delete')))
        await inbox.delete(cards.map(({ id }) => id));
    },
    'junro.moveToProject': async (row: unknown, selection: unknown) => {
      const cards = row ? chosen(row, selection) : await pickInboxRow(inbox);
      const project = cards.length > 0 && (await pickProject(workspace));
      if (!project) return;
      await workspace.programs.install();
      for (const { id } of cards) await inbox.move(id, project);
    },
  };
}

async function askTitle(title: string, value?: string): Promise<string | undefined> {
  const typed = await window.showInputBox({
    title,
    value,
    placeHolder: t('A thought for later, for any project'),
    ignoreFocusOut: true,
    validateInput: (text) =>
      text.length > LIMITS.title ? t('Keep it within {0} characters.', LIMITS.title) : undefined,
  });
  return typed?.trim();
}

function chosen(row: unknown, selection: unknown): InboxRow[] {
  const first = InboxRow.parse(row);
  const selected = z.array(InboxRow).safeParse(selection).data ?? [];
  return selected.some(({ id }) => id === first.id) ? selected : [first];
}

async function pickInboxRow(inbox: Inbox): Promise<InboxRow[]> {
  const items = (await inbox.cards()).map((card) => ({ label: labelText(card.title), card }));
  const placeHolder = items.length > 0 ? t('Which card?') : t('The Inbox is empty.');
  const picked = await window.showQuickPick(items, { placeHolder });
  return picked ? [picked.card] : [];
}

/** This window's projects, then the other known ones, then any folder. */
async function pickProject({ projects, programs }: Workspace): Promise<Project | undefined> {
  const all = [...projects.map(({ project }) => project), ...(await knownProjects(programs.folder))];
  const items: (QuickPickItem & { project?: Project })[] = all
    .filter(({ store }, index) => all.findIndex((other) => other.store.folder === store.folder) === index)
    .map((project) => ({ label: labelText(project.name), description: labelText(project.root), project }));
  items.push({ label: `$(folder-opened) ${t('Another folder…')}` });
  const picked = await window.showQuickPick(items, {
    placeHolder: t('Move to which project?'),
    matchOnDescription: true,
  });
  if (!picked || picked.project) return picked?.project;
  const [folder] = (await window.showOpenDialog({ canSelectFolders: true, canSelectFiles: false })) ?? [];
  return folder && openProject(folder.fsPath, programs.folder);
}
