import { t } from '@vscode/l10n';
import {
  commands,
  Disposable,
  type Terminal,
  TerminalExitReason,
  ThemeIcon,
  Uri,
  window,
  workspace as editor,
} from 'vscode';
import type { Project } from '../../app/project';
import { folderOf } from '../../app/runs/claims';
import { stopCards } from '../../app/runs/stop';
import { checkAndLand, type TakenOverRun, takeOver, withoutShim } from '../../app/runs/take-over';
import { isWithPerson } from '../../core/run/run';
import { wordCause } from '../../app/wording/run';
import { inert } from '../../app/wording/terminal';
import { type Card, liveRun } from '../../core/board/card';
import type { Group } from '../../core/board/groups';
import type { LiveRun } from '../../core/run/lifecycle';
import type { Cause } from '../../core/run/run';
import { cardFrom, refTo } from '../card-ref';
import { registerCommands, showError } from '../command';
import { cancellably } from '../commands/prompts';
import type { LiveProject } from '../live-project';
import { choices } from '../settings';
import { labelText, toastText } from '../text';
import type { Workspace } from '../workspace';
import { showPage } from './pages';

export function registerTakeOver(workspace: Workspace): Disposable {
  const opening = async (ref: unknown, placeHolder: string, groups: Group[]): Promise<void> => {
    const found = await cardFrom(workspace, ref, {
      placeHolder,
      fits: ({ group }) => groups.includes(group),
    });
    if (found) await sitDown(found.live, found.card);
  };
  return Disposable.from(
    registerCommands({
      'junro.takeOver': (ref: unknown) =>
        opening(ref, t('Which card do you want to take over?'), ['running', 'attention', 'ready']),
      'junro.startInteractive': (ref: unknown) =>
        opening(ref, t('Which card do you want to start?'), ['ready']),
      'junro.checkAndLand': async (ref: unknown) => {
        const found = await cardFrom(workspace, ref, {
          placeHolder: t('Which card do you want to check and land?'),
          fits: ({ card }) => isWithPerson(liveRun(card)),
        });
        if (found) await handBack(found.live, found.card);
      },
    }),
    window.onDidCloseTerminal((terminal) => {
      if (terminal.exitStatus?.reason === TerminalExitReason.Process) offerLanding(workspace, terminal);
    }),
  );
}

/** The name is all that a terminal keeps across a reload. */
const terminalName = ({ project }: LiveProject, { id }: Card): string =>
  labelText(t('{0} with you ({1})', id, project.name));

const terminalOf = (live: LiveProject, card: Card): Terminal | undefined =>
  window.terminals.find(({ name, exitStatus }) => name === terminalName(live, card) && !exitStatus);

/** Waits for a card's set-up or checks. Cancel stops them, and the work is kept. */
function working<T>(
  project: Project,
  card: Card,
  title: string,
  work: () => Promise<T>,
): Thenable<T | undefined> {
  return cancellably(title, (signal) => {
    signal.addEventListener('abort', () => void stopCards(project, [card.id]).catch(showError));
    return work();
  });
}

async function sitDown(live: LiveProject, card: Card): Promise<void> {
  const { project } = live;
  // One that is left from an earlier run may stand in a worktree that has gone.
  if (!isWithPerson(liveRun(card))) terminalOf(live, card)?.dispose();
  else if (terminalOf(live, card)) return terminalOf(live, card)?.show();
  const takenOver = await working(project, card, t('Opening {0}…', card.id), async () =>
    withoutShim(project, await takeOver(project, card.id, choices(project.root))),
  );
  if (takenOver) (terminalOf(live, card) ?? openTerminal(terminalName(live, card), takenOver)).show();
}

function openTerminal(name: string, { argv, folder, env, run }: TakenOverRun): Terminal {
  const advice = t('{0} has no interactive session, so this is a shell in {1}.', run.agent, folder);
  return window.createTerminal({
    name,
    cwd: folder,
    env,
    shellPath: argv?.[0],
    shellArgs: argv?.slice(1),
    iconPath: new ThemeIcon('person'),
    message: argv
      ? undefined
      : `${inert(advice)}\r\n${t('When you have finished, run Junro: Check and Land.')}`,
  });
}

function offerLanding(workspace: Workspace, terminal: Terminal): void {
  for (const live of workspace.projects) {
    const card = live.groups.running.find(({ card }) => terminalName(live, card) === terminal.name)?.card;
    if (!card || !isWithPerson(liveRun(card))) continue;
    void window
      .showInformationMessage(t('{0} is still with you.', card.id), t('Check and Land'))
      .then((chosen) => chosen && commands.executeCommand('junro.checkAndLand', refTo(live, card)));
  }
}

async function handBack(live: LiveProject, card: Card): Promise<void> {
  const { project } = live;
  const held = liveRun(card);
  let answer: string | undefined;
  if (held?.edits) await saveFilesIn(folderOf(project, { card, run: held }));
  else if (isWithPerson(held)) {
    answer = await window.showInputBox({
      prompt: t('What did you find? This becomes the report of {0}.', card.id),
      ignoreFocusOut: true,
    });
    if (!answer) return;
  }
  const check = (): Promise<LiveRun> => checkAndLand(project, card.id, answer);
  const run = (await working(project, card, t('Checking {0}…', card.id), check))?.run;
  if (!run) return;
  // Its worktree is about to be removed.
  if (run.outcome === 'landed') terminalOf(live, card)?.dispose();
  if (!run.outcome && run.cause) void showFailure(card, run.cause);
}

/** The checks must see what the person sees. */
async function saveFilesIn(folder: string): Promise<void> {
  const inside = `${Uri.file(folder).toString()}/`;
  const unsaved = editor.textDocuments.filter(
    ({ isDirty, uri }) => isDirty && uri.toString().startsWith(inside),
  );
  await Promise.all(unsaved.map(async (document) => document.save()));
}

async function showFailure(card: Card, cause: Cause): Promise<void> {
  const message = toastText(t('{0} has not landed, and is still with you. {1}', card.id, wordCause(cause)));
  if (!(await window.showWarningMessage(message, ...(cause.detail ? [t('Show Output')] : [])))) return;
  await showPage(t('Output of {0}', card.id), inert(cause.detail ?? ''), 'log');
}
