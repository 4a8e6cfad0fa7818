import { t } from '@vscode/l10n';
import { commands, type Disposable, env, window } from 'vscode';
import { checkSetup } from '../../app/agents/check-setup';
import type { Finding } from '../../app/agents/finding';
import { readLessons } from '../../app/runs/lessons';
import { wordLesson, wordNoLessons } from '../../app/wording/lesson';
import { projectFrom } from '../card-ref';
import { registerCommands } from '../command';
import { cancellably } from '../commands/prompts';
import { choices, settings } from '../settings';
import { markdownText, toastText } from '../text';
import type { Workspace } from '../workspace';
import { showPage } from './pages';

export const registerSetup = (workspace: Workspace): Disposable =>
  registerCommands({
    'junro.checkSetup': (ref: unknown) => showSetup(workspace, ref),
    'junro.showLessons': (ref: unknown) => showLessons(workspace, ref),
  });

async function showSetup(workspace: Workspace, ref: unknown): Promise<void> {
  const project = (await projectFrom(workspace, ref))?.project;
  if (!project) return;
  const findings = await cancellably(t('Checking the setup…'), (signal) =>
    checkSetup(project, choices(project.root), 'editor', signal),
  );
  if (!findings) return;
  const section = (heading: string, wanted: Finding['state']): string[] => {
    const items = findings
      .filter(({ state }) => state === wanted)
      .map(({ topic, text }) => `- **${markdownText(topic)}**: ${markdownText(text)}`);
    return items.length > 0 ? [`## ${heading}`, items.join('\n')] : [];
  };
  const problems = section(t('To mend'), 'problem');
  const parts = [
    `# ${markdownText(t('Setup of {0}', project.name))}`,
    ...(problems.length > 0 ? problems : [t('Cards can run.')]),
    ...section(t('Working'), 'ok'),
    ...section(t('Worth knowing'), 'note'),
    ...pathAdvice(findings),
  ];
  // Get Started ticks its step by this key.
  await commands.executeCommand('setContext', 'junro.setupPassed', problems.length === 0);
  await showPage(t('Junro Setup'), parts.join('\n\n'), 'md');
  void offerRemedy(project.root, findings);
}

/** Some findings name a `junro` command, which the editor's terminals do not have at first. */
function pathAdvice(findings: Finding[]): string[] {
  const isNeeded =
    settings().get('onPath') !== true && findings.some(({ text }) => /["(]junro \w/.test(text));
  const advice = t('To type a junro command, first run "Junro: Add junro to the Terminal\'s PATH".');
  return isNeeded ? [markdownText(advice)] : [];
}

/** A Markdown preview cannot run commands, so the most pressing remedy is offered in a notification. */
async function offerRemedy(root: string, findings: Finding[]): Promise<void> {
  const agent = findings.find(({ remedy }) => remedy === 'choose-agent');
  if (agent) {
    if (await window.showWarningMessage(toastText(agent.text), t('Choose Agent')))
      await commands.executeCommand('workbench.action.openSettings', 'junro.agent');
  } else if (findings.some(({ remedy }) => remedy === 'set-up-checks')) {
    if (await window.showInformationMessage(t('This project has no checks.'), t('Set Up Checks')))
      await commands.executeCommand('junro.proposeChecks', { root });
  }
}

async function showLessons(workspace: Workspace, ref: unknown): Promise<void> {
  const project = (await projectFrom(workspace, ref))?.project;
  if (!project) return;
  const entries = (await readLessons(project)).flatMap((lesson) => [
    `### ${markdownText(`${lesson.card} ${lesson.title}`)}`,
    markdownText(
      [`${new Date(lesson.at).toLocaleString(env.language)} · ${lesson.agent}`, ...wordLesson(lesson)].join(
        '\n',
      ),
    ),
  ]);
  const parts = [
    `# ${markdownText(t('Lessons from {0}', project.name))}`,
    ...(entries.length > 0 ? entries : [wordNoLessons()]),
  ];
  await showPage(t('Junro Lessons'), parts.join('\n\n'), 'md');
}
