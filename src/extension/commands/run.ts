import { t } from '@vscode/l10n';
import { commands, window } from 'vscode';
import { whoPays } from '../../app/agents/in-use';
import { currentBoard } from '../../app/change';
import { type Sent, sendCards, startAutopilot } from '../../app/runs/send';
import { stopAll, stopAutopilot } from '../../app/runs/stop';
import { wordHeldBack, wordUnseenFiles } from '../../app/wording/board';
import { type Card, liveRun } from '../../core/board/card';
import { grouped } from '../../core/board/groups';
import { refuse } from '../../core/refusal';
import { projectFrom, ProjectRef } from '../card-ref';
import type { CommandTable } from '../command';
import type { LiveProject } from '../live-project';
import { budget, choices } from '../settings';
import type { Terminals } from '../terminals/terminals';
import type { Workspace } from '../workspace';
import { offerChecksOnce } from './checks';
import { mention, withProgress } from './prompts';

const DOUBLE_CLICK_MS = 3000;

export const hasJustStarted = (card: Card): boolean =>
  Date.now() - (liveRun(card)?.startedAt ?? 0) < DOUBLE_CLICK_MS;

export function runCommands(workspace: Workspace, terminals: Terminals): CommandTable {
  return {
    async 'junro.sendReady'(ref: unknown) {
      const live = await projectFrom(workspace, ref);
      if (live) await sendReady(live, terminals);
    },
    async 'junro.toggleAutopilot'(ref: unknown) {
      const live = await projectFrom(workspace, ref);
      if (live) await toggleAutopilot(live);
    },
    'junro.stopAll': (ref: unknown) => stopEverything(workspace, ref),
  };
}

async function sendReady(live: LiveProject, terminals: Terminals): Promise<void> {
  const { project } = live;
  const board = await currentBoard(project);
  const { ready } = grouped(board);
  if (ready.length === 0)
    return board.cards.some(hasJustStarted) ? undefined : refuse({ kind: 'nothing-ready' });
  if (ready.every(({ card }) => card.unapproved))
    return mention(t('The ready cards wait for your approval. Approve them, or send them one by one.'));
  if (!(await offerChecksOnce(project))) return;
  await showSent(
    live,
    terminals,
    await withProgress(t('Starting agents…'), () => sendCards(project, choices(project.root))),
  );
}

/** Shows the first run that has started, or says why none could. */
export async function showSent(
  live: LiveProject,
  terminals: Terminals,
  { started, heldBack, unseenFiles }: Sent,
): Promise<void> {
  await live.refresh();
  if (unseenFiles.length > 0) mention(wordUnseenFiles(unseenFiles));
  if (started[0]) return terminals.show(live, started[0].card);
  if (heldBack[0]) return mention(wordHeldBack(heldBack[0]));
  if (live.groups.ready.length === 0) return;
  const { parallel, engine } = choices(live.project.root);
  if (engine)
    return mention(t('Every slot of the engine {0} is taken, so the rest stay under Ready.', engine));
  void window
    .showInformationMessage(
      t('Every slot is taken (at most {0} at once), so the rest stay under Ready.', parallel),
      t('Open Settings'),
    )
    .then((chosen) => chosen && commands.executeCommand('workbench.action.openSettings', 'junro.parallel'));
}

async function toggleAutopilot({ project, board }: LiveProject): Promise<void> {
  if (board.autopilot?.on) return stopAutopilot(project);
  if (!(await offerChecksOnce(project))) return;
  const unseenFiles = await withProgress(t('Starting agents…'), () =>
    startAutopilot(project, choices(project.root), budget(project.root)),
  );
  if (unseenFiles.length > 0) mention(wordUnseenFiles(unseenFiles));
  const payers = await whoPays(project, choices(project.root));
  if (payers.length > 0) mention(payers.join(' '));
}

/** Asks nothing: unless a project is named, it stops them all. */
async function stopEverything(workspace: Workspace, ref: unknown): Promise<void> {
  await workspace.ready;
  const named = ProjectRef.safeParse(ref).data?.root;
  const busy = workspace.projects.filter(
    ({ project, board }) => board.revision > 0 && project.root === (named ?? project.root),
  );
  await withProgress(t('Stopping…'), () => Promise.all(busy.map(({ project }) => stopAll(project))));
}
