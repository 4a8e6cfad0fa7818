import { t } from '@vscode/l10n';
import {
  type CommentReply,
  commands,
  comments,
  Disposable,
  type ExtensionContext,
  type FileRenameEvent,
  workspace as editorWorkspace,
} from 'vscode';
import { pathIn } from '../../app/research/questions';
import { followRename, setDismissed } from '../../app/research/threads';
import { markRead } from '../../app/attention/unread';
import { isUnread } from '../../core/attention/notices';
import { idsOf } from '../../core/board/edits';
import { refTo } from '../card-ref';
import { registerCommands } from '../command';
import { logError } from '../log';
import { windowId } from '../notices/presence';
import { PerProject } from '../per-project';
import type { Workspace } from '../workspace';
import { ask, askAboutPlan } from './ask';
import { Badges } from './badges';
import { sendFollowUp } from './follow-up';
import { goToOrigin } from './go-to';
import { answeredCard } from './pick-report';
import { Reports } from './reports';
import { type OwnedThread, Threads } from './threads';

export function registerResearch(workspace: Workspace, context: ExtensionContext): Disposable {
  const id = windowId(context);
  const reports = new Reports(workspace);
  const badges = new Badges();
  const controller = comments.createCommentController('junro', 'Junro');
  controller.options = { prompt: t('Ask a follow-up…'), placeHolder: t('What do you want to know?') };

  const shown = (): OwnedThread[] =>
    [...threads.parts].flatMap(([live, part]) => [...part.shown.values()].map((each) => ({ ...each, live })));
  const showBadges = (): void =>
    badges.show(shown().flatMap(({ thread, place }) => (thread.cards.some(isUnread) ? place.uri : [])));
  const threads = new PerProject(workspace, (live) => new Threads(live, controller, showBadges));
  const threadOf = (widget: unknown): OwnedThread | undefined =>
    shown().find((each) => each.widget === widget);

  return Disposable.from(
    reports,
    badges,
    threads,
    controller,
    editorWorkspace.onDidRenameFiles((event) => followRenames(workspace, event).catch(logError)),
    // This command must be able to fail, because the editor empties the reply box after any command that succeeds.
    commands.registerCommand('junro.askFollowUp', (reply?: CommentReply) => {
      const owned = threadOf(reply?.thread);
      return owned && reply?.text.trim() ? sendFollowUp(workspace, owned, id, reply.text) : undefined;
    }),
    registerCommands({
      'junro.askResearch': (ref: unknown) => ask(workspace, id, ref),
      'junro.askAboutPlan': (ref: unknown) => askAboutPlan(workspace, id, ref),
      'junro.dismissThread': async (widget: unknown) => {
        const owned = threadOf(widget);
        if (!owned) return;
        threads.parts.get(owned.live)?.requested.delete(owned.thread.id);
        await setDismissed(owned.live.project, owned.thread.id, true);
        await markRead(owned.live.project, ...idsOf(owned.thread.cards));
      },
      'junro.openReport': async (ref: unknown) => {
        const owned = threadOf(ref);
        const found = await answeredCard(workspace, owned ? refTo(owned.live, owned.thread.last) : ref);
        if (found) await reports.open(found.live, found.card);
      },
      'junro.goToOrigin': async (ref: unknown) => {
        const found = await answeredCard(workspace, ref);
        const part = found && threads.parts.get(found.live);
        if (part) await goToOrigin(part, found.card);
      },
    }),
  );
}

async function followRenames({ projects }: Workspace, { files }: FileRenameEvent): Promise<void> {
  for (const { project } of projects) {
    for (const { oldUri, newUri } of files) {
      const [from, to] = await Promise.all([pathIn(project, oldUri.fsPath), pathIn(project, newUri.fsPath)]);
      if (from && to) await followRename(project, from, to);
    }
  }
}
