import { t } from '@vscode/l10n';
import type { Disposable } from 'vscode';
import { draftPlan, saveDraft } from '../../app/cards/plans';
import { refineText, textOfCard } from '../../app/cards/refine';
import { wordRefusal } from '../../app/wording/refusal';
import type { Card } from '../../core/board/card';
import { type DraftEdit, editDraft } from '../../core/plan/edit';
import { MAX_PLAN_LENGTH } from '../../core/plan/limits';
import { refusalOf, refuse } from '../../core/refusal';
import type { Pending } from '../../protocol/preview';
import type { LiveProject } from '../live-project';
import { choices } from '../settings';
import { activityOf } from './activities';
import type { Channel } from './channel';
import { previewOf } from './preview-view';
import type { SplitUndo } from './split-undo';

/** The plan that is being previewed, from the paste to the save. */
export class PlanEditor implements Disposable {
  private pending?: Pending;
  /** The preview that a new split or a refinement took the place of. */
  private previous?: Pending;
  private refining?: AbortController;
  private readonly subscription: Disposable;

  constructor(
    private readonly live: LiveProject,
    private readonly channel: Channel,
    private readonly undo: SplitUndo,
  ) {
    this.subscription = undo.onDidChange((changed) => {
      if (changed === live) channel.send({ type: 'undoable', cards: undo.lastSave(live)?.cards.length });
    });
  }

  /** Takes up the preview that the page kept across a reload. */
  restore(pending: Pending | undefined): void {
    this.lay(this.pending ?? pending);
    if (this.refining) this.tellActivity('');
  }

  async split(text: string): Promise<void> {
    this.cancelRefining();
    try {
      this.replace({ draft: await draftPlan(this.live.project, text) });
    } catch (error) {
      // A preview that may have been edited is worth more than a text that is still on the clipboard.
      if (!this.pending && text.trim() && text.length <= MAX_PLAN_LENGTH)
        this.channel.send({ type: 'unsplit', text });
      throw error;
    } finally {
      this.channel.send({ type: 'show', tab: 'plan' });
    }
  }

  edit(edit: DraftEdit): void {
    if (!this.pending) return;
    const { draft } = this.pending;
    try {
      this.lay({ ...this.pending, draft: editDraft(draft, edit) });
    } catch (error) {
      const refusal = refusalOf(error);
      if (refusal?.kind !== 'cycle') throw error;
      // The person knows these cards by their numbers, and the graph by their keys.
      const numbers = refusal.loop.map((key) =>
        String(draft.cards.findIndex((card) => card.key === key) + 1),
      );
      this.channel.send({
        type: 'refused',
        message: wordRefusal({ kind: 'cycle', loop: numbers }),
        loop: refusal.loop,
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
    const saved = await saveDraft(this.live.project, draft, { asNew, replaces });
    await this.live.refresh();
    this.channel.send({ type: 'show', tab: 'route' });
    this.discard();
    this.undo.remember(this.live, saved);
  }

  /** The two change places, so going back loses nothing either. */
  goBack(): void {
    if (this.previous) this.replace(this.previous);
  }

  discard(): void {
    this.cancelRefining();
    this.previous = undefined;
    this.lay(undefined);
  }

  dispose(): void {
    this.cancelRefining();
    this.subscription.dispose();
  }

  /** Whatever goes wrong, the preview that was there stays. */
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
      if (!signal.aborted) this.replace({ draft, replaces });
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      if (!signal.aborted) this.cancelRefining();
    }
  }

  private tellActivity(activity: string | undefined): void {
    this.channel.update({ type: 'refining', activity: activity || t('working') });
  }

  private replace(pending: Pending): void {
    this.previous = this.pending;
    this.lay(pending);
  }

  private lay(pending: Pending | undefined): void {
    this.pending = pending;
    const preview = pending && { ...previewOf(this.live.board, pending), hasPrevious: !!this.previous };
    this.channel.send({ type: 'preview', preview });
  }
}
