import { t } from '@vscode/l10n';
import { commands, window } from 'vscode';
import { currentBoard } from '../../app/change';
import { type Sent, sendCards, startAutopilot } from '../../app/runs/send';
import { stopAll, stopAutopilot, stopCards } from '../../app/runs/stop';
import { wordHeldBack, wordUnseenFiles } from '../../app/wording/board';
import { idsOf } from '../../core/board/edits';
import { grouped } from '../../core/board/groups';
import { refuse } from '../../core/refusal';
import { cardsFrom, projectFrom, ProjectRef } from '../card-ref';
import type { CommandTable } from '../command';
import type { LiveProject } from '../live-project';
import { budget, choices } from '../settings';
import type { Terminals } from '../terminals/terminals';
import type { Workspace } from '../workspace';
import { offerChecksOnce } from './checks';
import { mention, withProgress } from './prompts';

export function runCommands(workspace: Workspace, terminals: Terminals): CommandTable {
  const send = async (live: LiveProject, ids?: string[]): Promise<void> => {
    const { project } = live;
    const groups = grouped(await currentBoard(project));
    if (!ids && groups.ready.length === 0) refuse({ kind: 'nothing-ready' });
    if (!ids && groups.ready.every(({ card }) => card.unapproved))
      return mention(t('The ready cards were added by agents. Approve them, or send them one by one.'));
    if (await offerChecksOnce(project))
      await start(live, terminals, () => sendCards(project, choices(project.root), ids));
  };
  return {
    async 'junro.sendReady'(ref: unknown) {
      const live = await projectFrom(workspace, ref);
      if (live) await send(live);
    },
    async 'junro.sendCard'(...args: unknown[]) {
      const found = await cardsFrom(workspace, args, {
        placeHolder: t('Send which cards?'),
        fits: ({ group }) => group === 'ready',
        many: true,
      });
      if (found) await send(found.live, idsOf(found.cards));
    },
    async 'junro.toggleAutopilot'(ref: unknown) {
      const live = await projectFrom(workspace, ref);
      if (live) await toggleAutopilot(live);
    },
    async 'junro.stop'(...args: unknown[]) {
      const found = await cardsFrom(workspace, args, {
        placeHolder: t('Stop which card?'),
        fits: ({ group }) => group === 'running',
      });
      if (found) await withProgress(t('Stopping…'), () => stopCards(found.live.project, idsOf(found.cards)));
    },
    'junro.stopAll': (ref: unknown) => stopEverything(workspace, ref),
  };
}

/** Starts runs, shows the first, and says why if none could start. */
export async function start(
  live: LiveProject,
  terminals: Terminals,
  send: () => Promise<Sent>,
): Promise<void> {
  const { started, heldBack, unseenFiles } = await withProgress(t('Starting agents…'), send);
  await live.refresh();
  if (unseenFiles.length > 0) mention(wordUnseenFiles(unseenFiles));
  if (started[0]) return terminals.show(live, started[0].card);
  if (heldBack[0]) return mention(wordHeldBack(heldBack[0]));
  if (live.groups.ready.length === 0) return;
  const { parallel } = choices(live.project.root);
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
