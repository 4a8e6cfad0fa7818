import { stat } from 'node:fs/promises';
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
import type { CardAction } from '../../app/actions/action';
import * as actions from '../../app/actions/cards';
import type { Project } from '../../app/project';
import { folderOf } from '../../app/runs/claims';
import { stopCards } from '../../app/runs/stop';
import { checkAndLand, type TakenOverRun, takeOver, withoutShim } from '../../app/runs/take-over';
import { isWithPerson } from '../../core/run/run';
import { wordCause } from '../../app/wording/cause';
import { inert } from '../../app/wording/terminal';
import { type Card, liveRun } from '../../core/board/card';
import { runWithWork } from '../../core/board/work';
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
  const command =
    (action: CardAction, perform: (live: LiveProject, card: Card) => Promise<void>) =>
    async (ref: unknown): Promise<void> => {
      const found = await cardFrom(workspace, ref, action);
      if (found) await perform(found.live, found.card);
    };
  return Disposable.from(
    registerCommands({
      'junro.takeOver': command(actions.takeOver, openSession),
      'junro.startInteractive': command(actions.startInteractive, openSession),
      'junro.openWorkFolder': command(actions.openWorkFolder, openWorkFolder),
      'junro.checkAndLand': command(actions.checkAndLand, submitWork),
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
function withCancellableProgress<T>(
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

async function openSession(live: LiveProject, card: Card): Promise<void> {
  const { project } = live;
  // A terminal that is left from an earlier run may be in a worktree that has been removed.
  if (!isWithPerson(liveRun(card))) terminalOf(live, card)?.dispose();
  else if (terminalOf(live, card)) return terminalOf(live, card)?.show();
  const takenOver = await withCancellableProgress(project, card, t('Opening {0}…', card.id), async () =>
    withoutShim(project, await takeOver(project, card.id, choices(project.root))),
  );
  if (!takenOver) return;
  (terminalOf(live, card) ?? openTerminal(terminalName(live, card), takenOver)).show();
  if (takenOver.folder === project.root) return;
  void window
    .showInformationMessage(t('{0} has its files in a worktree of its own.', card.id), t('Open Its Files'))
    .then((chosen) => chosen && commands.executeCommand('junro.openWorkFolder', refTo(live, card)));
}

/** Opens the card's worktree in a new window, where the Explorer, search and language tools all work on its files. */
async function openWorkFolder({ project }: LiveProject, card: Card): Promise<void> {
  const run = liveRun(card) ?? runWithWork(card);
  const folder = run && folderOf(project, { card, run });
  if (folder === project.root) return commands.executeCommand('workbench.view.explorer');
  if (folder && (await stat(folder).catch(() => undefined)))
    return commands.executeCommand('vscode.openFolder', Uri.file(folder), { forceNewWindow: true });
  void window.showWarningMessage(t('{0} has no worktree now. Take it over to get one.', card.id));
}

function openTerminal(name: string, { argv, folder, env, run }: TakenOverRun): Terminal {
  const advice = t('{0} has no interactive session, so this is a shell in {1}.', run.agent, folder);
  return window.createTerminal({
    name,
    cwd: folder,
    // The editor removes a variable only if it is null.
    env: Object.fromEntries(Object.entries(env).map(([variable, value]) => [variable, value ?? null])),
    shellPath: argv?.[0],
    shellArgs: argv?.slice(1),
    iconPath: new ThemeIcon('person'),
    // The Python extensions type an activation line into every new terminal but a hidden one. `show` reveals it.
    hideFromUser: !!argv,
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

async function submitWork(live: LiveProject, card: Card): Promise<void> {
  const { project } = live;
  const takenOver = liveRun(card);
  let answer: string | undefined;
  if (takenOver?.edits) await saveFilesIn(folderOf(project, { card, run: takenOver }));
  else if (isWithPerson(takenOver)) {
    answer = await window.showInputBox({
      prompt: t('What did you find? This becomes the report of {0}.', card.id),
      ignoreFocusOut: true,
    });
    if (!answer) return;
  }
  const check = (): Promise<LiveRun> => checkAndLand(project, card.id, answer);
  const run = (await withCancellableProgress(project, card, t('Checking {0}…', card.id), check))?.run;
  if (!run) return;
  // Its worktree is about to be removed.
  if (run.outcome === 'landed') terminalOf(live, card)?.dispose();
  if (!run.outcome && run.cause) void showFailure(card, run.cause);
}

/** Saves this window's unsaved files in the folder, so that the checks run on what the person sees. */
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
