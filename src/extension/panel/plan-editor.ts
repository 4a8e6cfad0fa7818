import { setTimeout as nextTurn } from 'node:timers/promises';
import { t } from '@vscode/l10n';
import type { Disposable } from 'vscode';
import { refineText, textOfCard } from '../../app/cards/refine';
import { wordRefusal } from '../../app/wording/refusal';
import type { Card } from '../../core/board/card';
import type { DraftEdit } from '../../core/plan/edit';
import { MAX_PLAN_LENGTH } from '../../core/plan/limits';
import { refusalOf, refuse } from '../../core/refusal';
import type { Pending } from '../../protocol/preview';
import type { LiveProject } from '../live-project';
import { logError } from '../log';
import { choices } from '../settings';
import { activityOf } from './activities';
import type { Channel } from './channel';
import { PlanWorker } from './plan-worker';
import { withCardNumbers } from './preview-view';
import type { SplitUndo } from './split-undo';

/** The plan that is being previewed, from the paste to the save. */
export class PlanEditor implements Disposable {
  private pending?: Pending;
  /** The preview that a new split or a refinement replaced. */
  private previous?: Pending;
  private refining?: AbortController;
  private readonly worker: PlanWorker;
  private readonly subscription: Disposable;

  constructor(
    private readonly live: LiveProject,
    private readonly channel: Channel,
    private readonly undo: SplitUndo,
  ) {
    this.worker = new PlanWorker(live.project, __dirname);
    this.subscription = undo.onDidChange((changed) => {
      if (changed === live) channel.send({ type: 'undoable', cards: undo.lastSave(live)?.cards.length });
    });
  }

  /** Restores the preview that the page kept across a reload. */
  restore(pending: Pending | undefined): void {
    this.show(this.pending ?? pending).catch(logError);
    if (this.refining) this.tellActivity('');
  }

  async split(text: string): Promise<void> {
    this.cancelRefining();
    try {
      await this.replace({ draft: await this.worker.run('split', text) });
    } catch (error) {
      // The text goes back to the paste area, unless that would hide a preview that the person may have edited.
      if (!this.pending && text.trim() && text.length <= MAX_PLAN_LENGTH)
        this.channel.send({ type: 'unsplit', text });
      throw error;
    } finally {
      this.channel.send({ type: 'show', tab: 'plan' });
    }
  }

  async edit(edit: DraftEdit): Promise<void> {
    const { pending } = this;
    if (!pending) return;
    try {
      const draft = await this.worker.run('edit', pending.draft, edit);
      // A refinement may have replaced the preview in the meantime.
      if (this.pending === pending) await this.show({ ...pending, draft });
    } catch (error) {
      const refusal = refusalOf(error);
      if (!refusal) throw error;
      this.channel.send({
        type: 'refused',
        message: wordRefusal(withCardNumbers(refusal, pending.draft)),
        loop: refusal.kind === 'cycle' ? refusal.loop : undefined,
      });
    }
  }

  async refine(text: string | undefined): Promise<void> {
    if (text !== undefined) await this.askAgent(text);
    else if (this.pending) await this.askAgent(this.pending.draft.text, this.pending.replaces);
  }

  async refineCard(card: Card): Promise<void> {
    if (card.status === 'running') refuse({ kind: 'still-running', id: card.id });
    this.channel.send({ type: 'show', tab: 'plan' });
    await this.askAgent(textOfCard(card), card.id);
  }

  cancelRefining(): void {
    this.refining?.abort();
    this.refining = undefined;
    this.channel.update({ type: 'refining' });
  }

  async save(asNew: boolean): Promise<void> {
    if (!this.pending) return;
    const { draft, replaces } = this.pending;
    const saved = await this.worker.run('save', draft, { asNew, replaces });
    await this.live.refresh();
    this.channel.send({ type: 'show', tab: 'route' });
    await this.discard();
    this.undo.remember(this.live, saved);
  }

  /** Swaps the current preview with the previous one, so that neither is lost. */
  async goBack(): Promise<void> {
    if (this.previous) await this.replace(this.previous);
  }

  discard(): Promise<void> {
    this.cancelRefining();
    this.previous = undefined;
    return this.show(undefined);
  }

  dispose(): void {
    this.cancelRefining();
    this.subscription.dispose();
  }

  /** If the agent fails or is cancelled, the current preview stays. */
  private async askAgent(text: string, replaces?: string): Promise<void> {
    const { project } = this.live;
    this.cancelRefining();
    const { signal } = (this.refining = new AbortController());
    this.tellActivity('');
    try {
      const draft = await refineText(project, text, choices(project.root), {
        signal,
        onEvent: (event) => event.type === 'tool' && !signal.aborted && this.tellActivity(activityOf(event)),
      });
      if (!signal.aborted) await this.replace({ draft, replaces });
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      if (!signal.aborted) this.cancelRefining();
    }
  }

  private tellActivity(activity: string | undefined): void {
    this.channel.update({ type: 'refining', activity: activity || t('working') });
  }

  private replace(pending: Pending): Promise<void> {
    this.previous = this.pending;
    return this.show(pending);
  }

  private async show(pending: Pending | undefined): Promise<void> {
    this.pending = pending;
    if (!pending) return this.channel.send({ type: 'preview' });
    // Copying a large draft takes time, so each copy gets its own turn of the event loop.
    await nextTurn();
    const annotations = await this.worker.run('annotate', pending);
    await nextTurn();
    if (this.pending !== pending) return;
    this.channel.send({
      type: 'preview',
      preview: { ...pending, ...annotations, hasPrevious: !!this.previous },
    });
  }
}
