import { t } from '@vscode/l10n';
import { Uri, window } from 'vscode';
import { changeConfig, configFile, loadConfig } from '../../app/config/config';
import type { Project } from '../../app/project';
import { type ConfigProposal, proposeConfig, proposeConfigOnce } from '../../app/config/propose-config';
import { confirm } from './prompts';

/** Asked once in a project, before its first run. False if the person calls the run off. */
export async function offerChecksOnce(project: Project): Promise<boolean> {
  const proposal = await proposeConfigOnce(project);
  return !proposal || (await offer(project, proposal, t('Review Each Card Myself')));
}

/** Ends in the file, where the person can see or write the checks. */
export async function proposeChecks(project: Project): Promise<void> {
  const { root } = project;
  const { checks, setup } = await loadConfig(root);
  if (Object.keys(checks).length === 0) {
    const proposal = await proposeConfig(project);
    const agreed = proposal
      ? await offer(project, { ...proposal, setup: setup ?? proposal.setup })
      : await offerBlank(project);
    if (!agreed) return;
  }
  await window.showTextDocument(Uri.file(configFile(root)));
}

async function offer(
  { root }: Project,
  proposal: ConfigProposal,
  ...otherButtons: string[]
): Promise<boolean> {
  const save = t('Use These Checks');
  const detail = [
    t('A card lands by itself only when these commands pass. They will be saved in .junro/config.json.'),
    Object.values(proposal.checks).join('\n'),
    proposal.setup && t('Each new worktree is set up with: {0}', proposal.setup),
  ];
  const question = t("Check agents' work with this project's own commands?");
  const answer = await confirm(question, detail.filter(Boolean).join('\n\n'), save, ...otherButtons);
  if (answer === save) await changeConfig(root, proposal);
  return answer !== undefined;
}

async function offerBlank({ root }: Project): Promise<boolean> {
  const answer = await confirm(
    t('No checks were found in this project.'),
    t(
      'Name the commands that must pass under "checks" in .junro/config.json. Until then, you review each card.',
    ),
    t('Open File'),
  );
  if (answer) await changeConfig(root, { checks: {} });
  return answer !== undefined;
}
