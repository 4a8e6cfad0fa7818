import { join } from 'node:path';
import { t } from '@vscode/l10n';
import { Uri, window, workspace as editorWorkspace } from 'vscode';
import { exportJson, markdownOf } from '../../app/cards/export';
import { isAddress } from '../../app/import/github/address';
import { importIssues } from '../../app/import/github/import-issues';
import { importCards } from '../../app/import/import';
import type { Imported } from '../../app/import/merge';
import { wordImported, wordWarnings } from '../../app/import/summary';
import type { Project } from '../../app/project';
import { projectFrom } from '../card-ref';
import type { CommandTable } from '../command';
import type { LiveProject } from '../live-project';
import { log } from '../log';
import { oneLine } from '../text';
import type { Workspace } from '../workspace';
import { proposeChecks } from './checks';
import { cancellably, confirm, mention } from './prompts';

/** Commands on a project's board as a whole. */
export function boardCommands(workspace: Workspace): CommandTable {
  const onProject =
    (act: (live: LiveProject) => Promise<void>) =>
    async (ref: unknown): Promise<void> => {
      const live = await projectFrom(workspace, ref);
      if (live) await act(live);
    };
  return {
    'junro.proposeChecks': onProject(({ project }) => proposeChecks(project)),
    'junro.restoreBackup': onProject(restoreBackup),
    'junro.importCards': onProject(importInto),
    'junro.exportCards': onProject(exportFrom),
  };
}

async function restoreBackup({ project, damaged }: LiveProject): Promise<void> {
  const agreed =
    damaged ||
    (await confirm(
      t('Replace the board of {0} with its newest backup?', project.name),
      t('The present board is kept beside it, in {0}.', project.store.folder),
      t('Restore from Backup'),
    ));
  if (agreed) await project.store.restore();
}

type Importer = (signal: AbortSignal) => Promise<Imported>;

async function askForSource(project: Project): Promise<Importer | undefined> {
  // On Windows and Linux, one dialog cannot offer both files and folders.
  const source = await window.showQuickPick(
    [
      { label: t('From This Project'), detail: t('Its Task Master or Backlog.md tasks'), path: project.root },
      {
        label: t('From GitHub Issues…'),
        detail: t('An issue with its sub-issues, or all that have a label'),
        issues: true,
      },
      { label: t('From a File…'), detail: t("Task Master's tasks.json, or a Junro export") },
      {
        label: t('From a Folder…'),
        detail: t("Another project's Task Master or Backlog.md tasks"),
        folder: true,
      },
    ],
    { placeHolder: t('Import cards from where?') },
  );
  if (!source) return undefined;
  if (source.issues) return askForIssues(project);
  const { folder = false } = source;
  const dialog = { defaultUri: Uri.file(project.root), canSelectFiles: !folder, canSelectFolders: folder };
  const path =
    source.path ?? (await window.showOpenDialog({ ...dialog, openLabel: t('Import') }))?.[0]?.fsPath;
  return path ? (signal) => importCards(project, path, signal) : undefined;
}

async function askForIssues(project: Project): Promise<Importer | undefined> {
  const prompt = t("Paste the URL of an issue or a label, or type a label's name.");
  // The person may go to the browser to copy the address.
  const text = (await window.showInputBox({ prompt, ignoreFocusOut: true }))?.trim();
  if (!text) return undefined;
  return (signal) => importIssues(project, isAddress(text) ? { url: text } : { label: text }, signal);
}

async function importInto({ project }: LiveProject): Promise<void> {
  const importer = await askForSource(project);
  const imported = importer && (await cancellably(t('Importing…'), importer));
  if (!imported) return;
  const { known, updated, problems, clashes } = imported;
  if (known + updated.length > 0) mention(wordImported(imported));
  const warning = wordWarnings(imported);
  if (!warning) return;
  for (const { id, message } of [...problems, ...clashes]) log.warn(`${id}: ${oneLine(message, 1000)}`);
  void window.showWarningMessage(warning, t('Show Log')).then((chosen) => chosen && log.show());
}

async function exportFrom({ project }: LiveProject): Promise<void> {
  const format = await window.showQuickPick(
    [
      { label: 'Markdown', detail: t('A checklist to read or share'), extension: 'md' },
      { label: 'JSON', detail: t('Everything, in a form that Import Cards reads back'), extension: 'json' },
    ],
    { placeHolder: t('Export the cards as what?') },
  );
  if (!format) return;
  const file = await window.showSaveDialog({
    defaultUri: Uri.file(join(project.root, `junro-cards.${format.extension}`)),
  });
  if (!file) return;
  const exported = await exportJson(project);
  const text =
    format.extension === 'md' ? markdownOf(project.name, exported) : JSON.stringify(exported, null, 2);
  await editorWorkspace.fs.writeFile(file, Buffer.from(`${text}\n`));
  await window.showTextDocument(file);
}
