import { t } from '@vscode/l10n';
import {
  Disposable,
  env,
  type ExtensionContext,
  Uri,
  ViewColumn,
  type WebviewPanel,
  window,
  workspace as editor,
} from 'vscode';
import { always } from '../../app/actions/action';
import { refineCard } from '../../app/actions/cards';
import { readText } from '../../app/read-text';
import { refuse } from '../../core/refusal';
import { cardFrom, projectFrom, ProjectRef } from '../card-ref';
import { registerCommands } from '../command';
import type { LiveProject } from '../live-project';
import type { Workspace } from '../workspace';
import type { RoutePanel } from './route-panel';
import { SplitUndo } from './split-undo';
import { wakeTab } from './wake-tab';

const VIEW_TYPE = 'junro.route';

/** The Route panel, one for each project, and the commands that lead into it. */
export function registerPanel(workspace: Workspace, context: ExtensionContext): Disposable {
  const panels = new Map<LiveProject, RoutePanel>();
  const undo = new SplitUndo();

  const titleOf = ({ project }: LiveProject): string =>
    workspace.projects.length > 1 ? t('Route: {0}', project.name) : t('Route');

  async function panelOf(live: LiveProject, restored?: WebviewPanel): Promise<RoutePanel> {
    // Loaded on first use, to keep activation quick.
    const { RoutePanel } = await import('./route-panel');
    if (!restored) await wakeTab(VIEW_TYPE, titleOf(live), () => panels.has(live));
    const existing = panels.get(live);
    if (existing) {
      restored?.dispose();
      existing.frame.reveal();
      return existing;
    }
    const frame =
      restored ??
      window.createWebviewPanel(VIEW_TYPE, titleOf(live), ViewColumn.Active, {
        retainContextWhenHidden: true,
      });
    const panel = new RoutePanel(frame, live, undo, context);
    frame.onDidDispose(() => panels.delete(live));
    panels.set(live, panel);
    return panel;
  }

  async function split(text: string, ref: unknown): Promise<void> {
    const live = await projectFrom(workspace, ref);
    if (live) await (await panelOf(live)).split(text);
  }

  async function openReview(ref: unknown): Promise<void> {
    const live = await projectFrom(workspace, ref);
    if (live) await (await panelOf(live)).show({ tab: 'review' });
  }

  return Disposable.from(
    undo,
    new Disposable(() => panels.forEach((panel) => panel.dispose())),
    workspace.onDidChange((changed) => {
      if (changed) undo.forgetIfBegun(changed);
      for (const [live, panel] of panels) {
        if (workspace.projects.includes(live)) panel.refresh();
        else panel.frame.dispose();
      }
    }),
    window.registerWebviewPanelSerializer(VIEW_TYPE, {
      async deserializeWebviewPanel(frame, state: unknown) {
        const ref = ProjectRef.safeParse(state).data;
        const live = ref && (await projectFrom(workspace, ref));
        if (live) await panelOf(live, frame);
        else frame.dispose();
      },
    }),
    registerCommands({
      'junro.openRoute': async (ref: unknown) => {
        const live = await projectFrom(workspace, ref);
        if (live) await (await panelOf(live)).show({ tab: 'route' });
      },
      'junro.openReview': openReview,
      'junro.showDigest': openReview,
      'junro.openCard': async (ref: unknown) => {
        const found = await cardFrom(workspace, ref, { label: () => t('Open Card'), applies: always });
        if (found) await (await panelOf(found.live)).show({ id: found.card.id });
      },
      'junro.splitClipboard': async (ref: unknown) => split(await env.clipboard.readText(), ref),
      'junro.splitSelection': () => {
        const editor = window.activeTextEditor;
        const selections = editor?.selections.toSorted((a, b) => a.start.compareTo(b.start)) ?? [];
        return split(
          selections.map((each) => editor?.document.getText(each)).join('\n'),
          editor?.document.uri,
        );
      },
      'junro.splitFile': async (given: unknown) => {
        const file = given instanceof Uri ? given : await pickFile(workspace);
        if (file) await split(await textOf(file), file);
      },
      'junro.undoSplit': async (ref: unknown) => {
        const live = await projectFrom(workspace, ref);
        if (live) await undo.takeBack(live);
      },
      'junro.refineCard': async (ref: unknown) => {
        const found = await cardFrom(workspace, ref, refineCard);
        if (found) await (await panelOf(found.live)).refineCard(found.card);
      },
    }),
  );
}

async function pickFile({ projects: [first] }: Workspace): Promise<Uri | undefined> {
  const picked = await window.showOpenDialog({
    title: t('Split Plan from File'),
    defaultUri: window.activeTextEditor?.document.uri ?? (first && Uri.file(first.project.root)),
  });
  return picked?.[0];
}

/** An open file is taken as it is on screen, saved or not. */
async function textOf(file: Uri): Promise<string> {
  const open = editor.textDocuments.find(({ uri }) => uri.toString() === file.toString());
  const text = open?.getText() ?? (await readText(file.fsPath));
  return text ?? refuse({ kind: 'unreadable-file', file: file.fsPath, detail: t('there is no such file') });
}
