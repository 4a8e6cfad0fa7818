import { t } from '@vscode/l10n';
import {
  type CommentReply,
  comments,
  Disposable,
  type ExtensionContext,
  type FileRenameEvent,
  workspace as editorWorkspace,
} from 'vscode';
import { aboutLines, aboutPlan, pathIn } from '../../app/research/questions';
import { followRename, followUp, setDismissed } from '../../app/research/threads';
import { markRead } from '../../app/attention/unread';
import { isUnread } from '../../core/attention/notices';
import { idsOf } from '../../core/board/edits';
import { refTo } from '../card-ref';
import { registerCommands } from '../command';
import type { LiveProject } from '../live-project';
import { logError } from '../log';
import { windowId } from '../notices/presence';
import { PerProject } from '../per-project';
import type { Workspace } from '../workspace';
import { ask, askAboutPlan, startResearch } from './ask';
import { Badges } from './badges';
import { goToOrigin } from './go-to';
import { answeredCard } from './pick-report';
import { Reports } from './reports';
import { type ShownThread, Threads } from './threads';

type OwnedThread = ShownThread & { live: LiveProject };

export function registerResearch(workspace: Workspace, context: ExtensionContext): Disposable {
  const id = windowId(context);
  const reports = new Reports();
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
    registerCommands({
      'junro.askResearch': (ref: unknown) => ask(workspace, id, ref),
      'junro.askAboutPlan': (ref: unknown) => askAboutPlan(workspace, id, ref),
      'junro.askFollowUp': async (reply?: CommentReply) => {
        const owned = threadOf(reply?.thread);
        await workspace.programs.install();
        if (owned && reply?.text.trim()) await askFollowUp(owned, id, reply.text);
      },
      'junro.dismissThread': async (widget: unknown) => {
        const owned = threadOf(widget);
        if (!owned) return;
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

async function askFollowUp(
  { live, thread, place }: OwnedThread,
  window: string,
  text: string,
): Promise<void> {
  const { project } = live;
  const { origin } = thread;
  const subject =
    origin.kind === 'plan'
      ? await aboutPlan(project, origin.id)
      : place.lost
        ? { origin }
        : await aboutLines(project, place.uri.fsPath, place.content, place.lines);
  await startResearch(live, window, text, await followUp(project, thread, subject));
}

async function followRenames({ projects }: Workspace, { files }: FileRenameEvent): Promise<void> {
  for (const { project } of projects) {
    for (const { oldUri, newUri } of files) {
      const [from, to] = await Promise.all([pathIn(project, oldUri.fsPath), pathIn(project, newUri.fsPath)]);
      if (from && to) await followRename(project, from, to);
    }
  }
}
