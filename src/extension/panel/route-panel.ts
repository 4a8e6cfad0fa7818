import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { t } from '@vscode/l10n';
import {
  commands,
  Disposable,
  type ExtensionContext,
  l10n,
  Uri,
  type WebviewPanel,
  window,
  workspace,
} from 'vscode';
import { agentChoices } from '../../app/agents/agent-choices';
import { linkCards, updateCard } from '../../app/cards/cards';
import { coalesce } from '../../app/coalesce';
import { markAnnounced } from '../../app/attention/unread';
import { answerCard } from '../../app/landing/review';
import { wordError } from '../../app/wording/refusal';
import { loadWorkflows } from '../../app/config/workflows';
import { wordWorkflow } from '../../app/wording/workflow';
import type { Card } from '../../core/board/card';
import { refusalOf } from '../../core/refusal';
import type { Tab, ToHost } from '../../protocol/messages';
import type { LiveProject } from '../live-project';
import { logError } from '../log';
import { isHere } from '../notices/presence';
import { toastText } from '../text';
import { panelMayRun } from './actions';
import { openLine } from '../review/open-line';
import { ReviewTab } from '../review/review-tab';
import { Activities } from './activities';
import { boardView } from './board-view';
import { cardDetail } from './card-detail';
import { Channel } from './channel';
import { readLongText } from './long-texts';
import { PlanEditor } from './plan-editor';
import { PlanWorker } from './plan-worker';
import { plannerSettings } from './planner-settings';
import type { SplitUndo } from './split-undo';
import { Unsaved } from './unsaved';

const PREVIEW_REST_MS = 2000;

/** Keeps one project's panel up to date, and does what its page asks. */
export class RoutePanel implements Disposable {
  private readonly channel: Channel;
  private readonly planEditor: PlanEditor;
  private readonly worker: PlanWorker;
  private readonly activities: Activities;
  private readonly reviewTab: ReviewTab;
  private readonly unsaved: Unsaved;
  private readonly owned: Disposable;
  private readonly refreshPreview = coalesce(
    () => this.inTurn(() => this.planEditor.refresh().catch(logError)),
    PREVIEW_REST_MS,
  );
  private selected?: string;
  private listens = (): void => undefined;
  private readonly listening = new Promise<void>((resolve) => (this.listens = resolve));
  private opened = (): void => undefined;
  /** Acts take turns, from the page's first word on: a rename must reach the draft before the save that follows. */
  private turns = new Promise<void>((resolve) => (this.opened = resolve));

  constructor(
    readonly frame: WebviewPanel,
    private readonly live: LiveProject,
    private readonly undo: SplitUndo,
    { extensionUri, workspaceState, globalState, globalStorageUri }: ExtensionContext,
  ) {
    frame.iconPath = Uri.joinPath(extensionUri, 'media', 'icon.svg');
    this.unsaved = new Unsaved(workspaceState, live.project.root);
    this.channel = new Channel(frame.webview, extensionUri, this.unsaved.values, (message) =>
      this.receive(message),
    );
    const { root } = live.project;
    const { webview } = frame;
    const drafts = join(
      globalStorageUri.fsPath,
      'previews',
      createHash('sha256').update(root).digest('hex').slice(0, 16),
    );
    this.worker = new PlanWorker(live.project, __dirname, drafts);
    this.planEditor = new PlanEditor(
      this.worker,
      {
        send: (message) => this.channel.send(message),
        forward: (bytes) => void webview.postMessage(bytes),
        announce: (agent) => this.aside(this.announcePlan(agent)),
      },
      plannerSettings(root, globalState),
    );
    this.activities = new Activities(live.project, (activity) =>
      this.channel.update({ type: 'activity', activity }),
    );
    this.reviewTab = new ReviewTab(live, frame, this.channel);
    this.owned = Disposable.from(
      this.channel,
      this.unsaved,
      this.planEditor,
      this.activities,
      this.reviewTab,
      undo.onDidChange((changed) => {
        if (changed === live) this.channel.send({ type: 'undoable', cards: undo.lastSave(live)?.cards });
      }),
      frame.onDidChangeViewState(() => this.refresh()),
      frame.onDidDispose(() => this.dispose()),
      workspace.onDidChangeConfiguration((change) => change.affectsConfiguration('junro') && this.refresh()),
    );
  }

  /** It takes no turn: by the time a preview is restored, the person may have chosen another tab. */
  async show(place: { tab?: Tab; id?: string }): Promise<void> {
    await this.listening;
    this.channel.send({ type: 'show', ...place });
  }

  split(text: string): Promise<void> {
    return this.inTurn(() => this.planEditor.split(text));
  }

  refineCard(card: Card): Promise<void> {
    return this.inTurn(() => this.planEditor.refineCard(card));
  }

  refresh(): void {
    const { live, channel } = this;
    this.activities.follow(this.frame.visible ? live.groups.running : []);
    if (!this.frame.visible) return;
    channel.update({ type: 'board', board: boardView(live) });
    this.reviewTab.refresh();
    this.showCard();
    void this.refreshPreview();
  }

  dispose(): void {
    this.listens();
    this.opened();
    this.owned.dispose();
  }

  private receive(message: ToHost): void {
    if (message.type === 'keep') return void (this.unsaved.values[message.key] = message.value);
    if (message.type !== 'ready') return void this.inTurn(() => this.obey(message));
    this.selected = message.selected;
    this.reviewTab.setShown(false);
    this.channel.send({ type: 'setup', root: this.live.project.root, bundle: l10n.bundle });
    this.refresh();
    this.listens();
    this.aside(this.offerChoices());
    this.aside(this.planEditor.restore(message.pending).finally(this.opened));
  }

  private async obey(message: Exclude<ToHost, { type: 'ready' | 'keep' }>): Promise<void> {
    const { live, planEditor, channel } = this;
    const { project } = live;
    switch (message.type) {
      case 'run':
        if (!panelMayRun(message.command)) return undefined;
        return this.aside(
          commands.executeCommand(`junro.${message.command}`, {
            root: project.root,
            id: message.id,
            plan: message.plan,
          }),
        );
      case 'select':
        this.selected = message.id;
        this.showCard();
        return this.aside(this.offerChoices());
      case 'edit':
        await updateCard(project, message.id, message.changes);
        await live.refresh();
        return channel.send({ ...message, type: 'edited' });
      case 'answer':
        await answerCard(project, message.id, message.text);
        return live.refresh();
      case 'link':
        await linkCards(project, message.id, message.after, message.linked);
        return live.refresh();
      case 'read':
        return this.aside(
          readLongText(live, message.longText).then((text) =>
            channel.send({ type: 'longText', longText: message.longText, text }),
          ),
        );
      case 'inView':
        return this.frame.visible && isHere() ? markAnnounced(project, message.runId) : undefined;
      case 'reviewShown':
        return this.reviewTab.setShown(message.shown);
      case 'openLine':
        return this.aside(openLine(live, message.cited));
      case 'split':
        return planEditor.split(message.text);
      case 'editDraft':
        return planEditor.edit(message.edit);
      case 'chooseLevel':
        return planEditor.chooseLevel(message.level);
      case 'previewAs':
        return planEditor.previewAs(message.as);
      case 'undoPreview':
        return planEditor.travel(-1);
      case 'redoPreview':
        return planEditor.travel(1);
      case 'refine':
        return planEditor.refine(message.text);
      case 'answerPlanner':
        return planEditor.answerPlanner(message.answer);
      case 'takeIfUntouched':
        return planEditor.takeIfUntouched(message.typing);
      case 'savePlan':
        return this.savePlan(message.asNew);
      case 'editText':
        return planEditor.editText();
      case 'discardPlan':
        return planEditor.discard();
    }
  }

  private async savePlan(asNew: boolean): Promise<void> {
    const saved = await this.planEditor.save(asNew);
    if (!saved) return;
    await this.live.refresh();
    this.undo.remember(this.live, { ...saved, worker: this.worker });
    this.channel.send({ type: 'show', tab: 'route' });
    await this.planEditor.show();
  }

  private async announcePlan(agent: string): Promise<void> {
    const message = toastText(t('{0} has finished its plan. The cards that you saved are unchanged.', agent));
    if (!(await window.showInformationMessage(message, t('Preview Its Cards')))) return;
    this.frame.reveal();
    await this.inTurn(() => this.planEditor.answerPlanner('take'));
    await this.show({ tab: 'plan' });
  }

  private showCard(): void {
    this.channel.update({ type: 'card', card: cardDetail(this.live, this.selected) });
  }

  /** A broken file of either kind is reported when a card is saved or sent; here it only shortens a list. */
  private async offerChoices(): Promise<void> {
    const { root } = this.live.project;
    const [workflows = this.live.workflows, agents = []] = await Promise.all([
      loadWorkflows(root).catch(() => undefined),
      agentChoices(root).catch(() => undefined),
    ]);
    this.channel.update({
      type: 'choices',
      choices: {
        workflows: workflows.map(({ name }) => name),
        workflowNames: Object.fromEntries(workflows.map(({ name }) => [name, wordWorkflow(name)])),
        agents: agents.map(({ name }) => name),
      },
    });
  }

  private inTurn(act: () => void | Promise<void>): Promise<void> {
    return (this.turns = this.turns.then(act).catch((error) => this.report(error)));
  }

  /** For what may take long, or wait for the person: it holds up no other act. */
  private aside(work: Thenable<unknown>): void {
    work.then(undefined, (error) => this.report(error));
  }

  private report(error: unknown): void {
    const refusal = refusalOf(error);
    if (!refusal) logError(error);
    const loop = refusal?.kind === 'cycle' ? refusal.loop : undefined;
    this.channel.send({ type: 'refused', message: wordError(error), loop });
  }
}
