import { t } from '@vscode/l10n';
import { type Disposable, env, ProgressLocation, window } from 'vscode';
import { checkSetup, type Finding } from '../../app/agents/check-setup';
import { readLessons } from '../../app/runs/lessons';
import { wordLesson, wordNoLessons } from '../../app/wording/lesson';
import { projectFrom } from '../card-ref';
import { registerCommands } from '../command';
import { choices } from '../settings';
import { markdownText } from '../text';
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
  const findings = await window.withProgress(
    { location: ProgressLocation.Notification, title: t('Checking the setup…') },
    () => checkSetup(project, choices(project.root).agent),
  );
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
  ];
  await showPage(t('Junro Setup'), parts.join('\n\n'), 'md');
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
