import { t } from '@vscode/l10n';
import { commands, Uri, window, workspace as editorWorkspace } from 'vscode';
import { whatsNext } from '../../app/projects/known-projects';
import { wordCounts, wordNoProjects, wordTop } from '../../app/wording/projects';
import { labelText } from '../text';
import type { Workspace } from '../workspace';

export async function showWhatsNext(workspace: Workspace): Promise<void> {
  await Promise.all([workspace.ready, workspace.programs.install()]);
  const outlooks = await whatsNext(workspace.programs.folder);
  const items = outlooks.map((outlook) => {
    const { name, root, store } = outlook.project;
    const here = workspace.projects.some(({ project }) => project.store.folder === store.folder);
    const sharesName = outlooks.some(({ project }) => project.name === name && project.root !== root);
    const icon =
      outlook.trouble || outlook.attention > 0 ? 'warning' : outlook.unread > 0 ? 'mail' : 'folder';
    return {
      label: `$(${icon}) ${labelText(name)}`,
      description: labelText(
        [wordCounts(outlook), here && t('this window'), sharesName && root].filter(Boolean).join(' · '),
      ),
      detail: `$(blank) ${labelText(wordTop(outlook))}`,
      root,
      here,
    };
  });
  const picked = await window.showQuickPick(items, {
    title: t("What's Next"),
    placeHolder: items.length > 0 ? t('Choose a project to open') : wordNoProjects(),
    matchOnDetail: true,
  });
  if (picked?.here) await commands.executeCommand('junro.cards.focus');
  else if (picked) {
    const forceNewWindow = !!editorWorkspace.workspaceFolders;
    await commands.executeCommand('vscode.openFolder', Uri.file(picked.root), { forceNewWindow });
  }
}
