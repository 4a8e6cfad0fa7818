import { t } from '@vscode/l10n';
import { type TextEditor, Uri, window } from 'vscode';
import { beat } from '../../app/attention/notices';
import { planFile } from '../../app/cards/plans';
import { aboutCard, aboutLines, aboutPlan, aboutText, type Subject } from '../../app/research/questions';
import { askResearch } from '../../app/research/research';
import { cardOf } from '../../core/board/board';
import { CardRef, projectFrom } from '../card-ref';
import type { LiveProject } from '../live-project';
import { choices } from '../settings';
import { labelText, toastText } from '../text';
import type { Workspace } from '../workspace';

interface Topic extends Subject {
  /** The input box's title. */
  title: string;
}

/** A question that could not start. It is offered again when the person next asks about the same subject. */
let unsent: { subject: string; text: string } | undefined;

/** Asks about the card that `ref` names, or else the selection, the saved plan on screen, or the project. */
export async function ask(workspace: Workspace, windowId: string, ref?: unknown): Promise<void> {
  const editor = ref === undefined || ref instanceof Uri ? window.activeTextEditor : undefined;
  const selected = editor && !editor.selection.isEmpty ? editor.document.uri : undefined;
  const live = await projectFrom(workspace, ref ?? selected);
  if (!live) return;
  const id = CardRef.safeParse(ref).data?.id;
  const card = id === undefined ? undefined : cardOf(live.board, id);
  const topic = card
    ? { ...aboutCard(card), title: t('Ask Research about {0}', `${card.id} ${card.title}`) }
    : await topicOf(live, editor);
  await askAbout(live, windowId, topic);
}

export async function askAboutPlan(workspace: Workspace, windowId: string, ref?: unknown): Promise<void> {
  const live = await projectFrom(workspace, ref);
  if (!live) return;
  const items = live.board.plans
    .toReversed()
    .map((plan) => ({ label: labelText(plan.title || plan.id), plan }));
  const placeHolder = items.length > 0 ? t('Which plan?') : t('This project has no saved plan.');
  const { plan } = (items.length === 1 ? items[0] : await window.showQuickPick(items, { placeHolder })) ?? {};
  if (!plan) return;
  const title = t('Ask Research about {0}', plan.title);
  await askAbout(live, windowId, { ...(await aboutPlan(live.project, plan.id)), title });
}

async function topicOf({ project, board }: LiveProject, editor?: TextEditor): Promise<Topic> {
  const whole: Topic = { origin: { kind: 'person' }, title: t('Ask Research about {0}', project.name) };
  if (!editor) return whole;
  const { document, selection } = editor;
  const text = document.getText(selection).trim() ? document.getText(selection) : undefined;
  const plan = board.plans.find(({ id }) => Uri.file(planFile(project, id)).fsPath === document.uri.fsPath);
  if (plan)
    return { ...(await aboutPlan(project, plan.id, text)), title: t('Ask Research about {0}', plan.title) };
  if (!text) return whole;
  const title = t('Ask Research about the selection');
  if (document.uri.scheme !== 'file') return { ...aboutText(text), title };
  // A selection of whole lines ends at the start of the next one.
  const last = selection.end.line + (selection.end.character > 0 ? 1 : 0);
  const subject = await aboutLines(project, document.uri.fsPath, document.getText(), [
    selection.start.line + 1,
    last,
  ]);
  return { ...subject, title };
}

async function askAbout(live: LiveProject, windowId: string, { title, ...subject }: Topic): Promise<void> {
  const key = JSON.stringify([live.project.root, subject]);
  const text = await window.showInputBox({
    title: toastText(labelText(title, 90)),
    value: unsent?.subject === key ? unsent.text : '',
    placeHolder: t('What do you want to know?'),
    prompt: t('An agent reads the project and reports back. It changes nothing.'),
    ignoreFocusOut: true,
  });
  unsent = text?.trim() ? { subject: key, text } : undefined;
  if (unsent) await startResearch(live, windowId, unsent.text, subject);
  unsent = undefined;
}

export async function startResearch(
  live: LiveProject,
  windowId: string,
  text: string,
  subject: Subject,
): Promise<void> {
  const { project } = live;
  await askResearch(project, { ...subject, text, window: windowId }, choices(project.root));
  await Promise.all([beat(project, windowId), live.refresh()]);
}
