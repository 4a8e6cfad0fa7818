import { CancellationError, type CommentThread } from 'vscode';
import { aboutLines, aboutPlan, type Subject } from '../../app/research/questions';
import { followUp } from '../../app/research/threads';
import { threadIdOf } from '../../core/attention/threads';
import { showError } from '../command';
import type { Workspace } from '../workspace';
import { startResearch } from './ask';
import type { OwnedThread } from './threads';

const sending = new WeakMap<CommentThread, Promise<void>>();

/** Starts one run however often the button is pressed. If it cannot start, it says why and rejects. */
export function sendFollowUp(
  workspace: Workspace,
  owned: OwnedThread,
  windowId: string,
  text: string,
): Promise<void> {
  const { widget } = owned;
  const result =
    sending.get(widget) ??
    send(workspace, owned, windowId, text)
      .catch((error: unknown) => {
        showError(error);
        throw new CancellationError();
      })
      .finally(() => sending.delete(widget));
  sending.set(widget, result);
  return result;
}

async function send(workspace: Workspace, owned: OwnedThread, windowId: string, text: string): Promise<void> {
  const { live, thread } = owned;
  // A second click may arrive just after the first has started its run.
  if (live.board.cards.some((card) => threadIdOf(card) === thread.id && card.status === 'running')) return;
  await workspace.programs.install();
  await startResearch(live, windowId, text, await followUp(live.project, thread, await subjectOf(owned)));
}

async function subjectOf({ live: { project }, thread: { origin }, place }: OwnedThread): Promise<Subject> {
  if (origin.kind === 'plan') return aboutPlan(project, origin.id);
  if (place.lost) return { origin };
  const subject = await aboutLines(project, place.uri.fsPath, place.content, place.lines);
  // The agent is given the lines that the person sees, but a guessed file never becomes the thread's origin.
  return place.guessed ? { ...subject, origin } : subject;
}
