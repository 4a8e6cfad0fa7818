import { t } from '@vscode/l10n';
import { checkSetup } from '../../app/agents/check-setup';
import { tryNotify } from '../../app/attention/notify-command';
import { changeConfig, checksOf, configFile, loadConfig } from '../../app/config/config';
import { proposeConfig } from '../../app/config/propose-config';
import type { Project } from '../../app/project';
import { readLessons } from '../../app/runs/lessons';
import { wordLesson, wordNoLessons } from '../../app/wording/lesson';
import { wordNotifyFailure } from '../../app/wording/notices';
import { PERSON } from '../../core/board/journal';
import { refuse } from '../../core/refusal';
import { DEFAULTS } from '../../core/run/autopilot';
import { usualChoices } from '../../core/run/choices';
import { type Reply, tell, watching } from '../output';
import { caller } from '../verb';

export async function checks(project: Project, { write }: { write?: boolean }): Promise<Reply> {
  const config = await loadConfig(project.root);
  const proposal = Object.keys(config.checks).length === 0 ? await proposeConfig(project) : undefined;
  const shown = { checks: proposal?.checks ?? config.checks, setup: config.setup ?? proposal?.setup };
  if (proposal && write) await changeConfig(project.root, shown);
  const lines = checksOf(shown).map(({ name, run, exclusive, retries }) => {
    const options = [exclusive && t('exclusive'), retries && t('retries: {0}', retries)].filter(Boolean);
    return `${name}: ${run}${options.length > 0 ? `  (${options.join(', ')})` : ''}`;
  });
  return {
    json: { ...shown, proposed: !!proposal && !write },
    text: () => [
      shown.setup && `setup: ${shown.setup}`,
      ...lines,
      proposal && !write && t('These are only proposed. "junro checks --write" saves them.'),
      Object.keys(shown.checks).length === 0 &&
        t('No checks were found. Add them to {0}.', configFile(project.root)),
    ],
  };
}

export async function doctor(
  project: Project,
  { agent, on }: { agent?: string; on?: string },
): Promise<Reply> {
  if (on && caller() !== PERSON) refuse({ kind: 'person-only', verb: 'doctor --on' });
  const usual = await project.store.read().then(
    (board) => usualChoices(board, agent).agent,
    () => agent ?? DEFAULTS.agent,
  );
  const findings = await checkSetup(
    project,
    { agent: usual, engine: on },
    'terminal',
    on ? watching().signal : undefined,
  );
  const problems = findings.filter(({ state }) => state === 'problem').length;
  if (problems > 0) tell(t('Problems that keep cards from running: {0}.', problems));
  const marks = { ok: '✓', note: '–', problem: '✗' };
  return {
    json: { findings },
    text: () => findings.map(({ topic, state, text }) => `${marks[state]} ${topic}: ${text}`),
    failed: problems > 0,
  };
}

export async function notify(project: Project): Promise<Reply> {
  const { notify: command } = await loadConfig(project.root);
  const failure = command && (await tryNotify(project, command));
  if (!command) tell(t('No command is set. Add it as "notify" to {0}.', configFile(project.root)));
  else if (failure) tell(wordNotifyFailure(failure));
  const sent = !!command && !failure;
  return {
    json: { sent, failure },
    text: () => [sent && t('The notify command took a trial message.')],
    failed: !sent,
  };
}

export async function lessons(project: Project): Promise<Reply> {
  const all = await readLessons(project);
  const lines = all.flatMap((lesson) => [
    `${new Date(lesson.at).toLocaleString()}  ${lesson.card}  ${lesson.title}  [${lesson.agent}]`,
    ...wordLesson(lesson).map((line) => `  ${line}`),
  ]);
  return { json: all, text: () => (all.length > 0 ? lines : [wordNoLessons()]) };
}
