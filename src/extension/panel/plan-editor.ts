import { createHash } from 'node:crypto';
import { textOfCard } from '../../app/cards/refine';
import type { Card } from '../../core/board/card';
import type { DraftEdit } from '../../core/plan/edit';
import { MAX_PLAN_LENGTH } from '../../core/plan/limits';
import { refusalOf, refuse } from '../../core/refusal';
import type { ToPanel } from '../../protocol/messages';
import type { Pending, PlannerAnswer, SaveAs } from '../../protocol/preview';
import type { SavedPreview } from './draft-tasks';
import type { PlanWorker } from './plan-worker';
import { type Planned, PreviewHistory, type Step } from './preview-history';
import { type PlannerSettings, PreviewPlanner } from './preview-planner';

export interface PlanPage {
  send: (message: ToPanel) => void;
  /** Sends a message that the worker has encoded. */
  forward(bytes: Uint8Array): void;
  /** Says that the planner has cards to offer, to a person who has left the Plan tab by saving. */
  announce(agent: string): void;
}

const sourceOf = (text: string, replaces = ''): string =>
  createHash('sha256').update(`${replaces}\n`).update(text.trim()).digest('hex');

/** The plan that is being previewed, from the paste to the save. It handles drafts only by the names of their files. */
export class PlanEditor {
  private readonly history: PreviewHistory;
  private readonly planner: PreviewPlanner;
  private loaded?: Promise<void>;
  /** A digest of the preview that the page has. */
  private shown?: string;

  constructor(
    private readonly worker: PlanWorker,
    private readonly page: PlanPage,
    private readonly settings: PlannerSettings,
  ) {
    this.history = new PreviewHistory(worker.drafts);
    this.planner = new PreviewPlanner(worker, this.history, settings, page.send);
  }

  /** Shows a new page where things stand. `left` is a preview that an earlier release kept in the page. */
  async restore(left?: Pending): Promise<void> {
    await (this.loaded ??= this.history.load());
    if (left && !this.history.current.file) {
      const file = await this.worker.run('keep', left);
      await this.history.push({ file, source: sourceOf(left.draft.text, left.replaces), edited: true });
    }
    this.shown = undefined;
    this.planner.tell();
    await this.show();
  }

  async split(text: string): Promise<void> {
    const { history } = this;
    const source = sourceOf(text);
    try {
      // The same text again, or Edit Text with no change, leads back to the preview as it was edited.
      if (history.current.source !== source) await this.splitNew(text, source);
      else if (!history.current.file) await history.move(-1);
      await this.show();
    } catch (error) {
      // The text goes back to the paste area, unless that would hide a preview that the person may have edited.
      if (!history.current.file && text.trim() && text.length <= MAX_PLAN_LENGTH)
        this.page.send({ type: 'unsplit', text });
      throw error;
    } finally {
      this.page.send({ type: 'show', tab: 'plan' });
    }
  }

  async edit(edit: DraftEdit): Promise<void> {
    const { file, source } = this.history.current;
    if (!file) return;
    const result = await this.worker.run('edit', file, edit);
    if ('refused' in result) this.page.send({ type: 'refused', ...result.refused });
    else await this.push({ file: result.file, source, edited: true });
  }

  async chooseLevel(level: number): Promise<void> {
    const { file, source } = this.history.current;
    if (file) await this.push({ file: await this.worker.run('level', file, level), source });
  }

  async previewAs(as: SaveAs): Promise<void> {
    const { file, source } = this.history.current;
    if (file) await this.push({ file: await this.worker.run('saveAs', file, as), source });
  }

  async travel(by: -1 | 1): Promise<void> {
    await this.history.move(by);
    await this.show();
  }

  async refine(text: string | undefined): Promise<void> {
    const { file, source = '' } = this.history.current;
    if (text !== undefined) await this.planner.start({ text }, sourceOf(text));
    else if (file) await this.planner.start(file, source);
  }

  async refineCard(card: Card): Promise<void> {
    if (card.status === 'running') refuse({ kind: 'still-running', id: card.id });
    this.page.send({ type: 'show', tab: 'plan' });
    const text = textOfCard(card);
    await this.planner.start({ text, replaces: card.id }, sourceOf(text, card.id));
  }

  async answerPlanner(answer: PlannerAnswer): Promise<void> {
    const { planned } = this.history;
    if (answer === 'agree' || answer === 'never') {
      await this.settings.setByDefault(answer === 'agree');
      return this.planner.consider();
    }
    if (answer === 'dismiss') return this.planner.dismiss();
    if (!planned?.offered) return undefined;
    try {
      await this.take(planned);
    } finally {
      await this.planner.dismiss();
    }
  }

  /** The planner's cards replace a preview that the person has left alone. Otherwise they stay an offer. */
  async takeIfUntouched(typing: boolean): Promise<void> {
    const { planned, current } = this.history;
    if (planned?.offered && !typing && this.planner.mayReplace) return this.answerPlanner('take');
    this.planner.tell();
    if (planned?.offered && !current.source) this.page.announce(planned.agent);
  }

  async save(asNew: boolean): Promise<SavedPreview | undefined> {
    const { file } = this.history.current;
    if (!file) return undefined;
    const saved = await this.worker.run('save', file, asNew).catch(async (error) => {
      // Somebody revised the plan meanwhile. The text is merged with it again, and the edits are one undo away.
      if (refusalOf(error)?.kind === 'plan-changed') await this.previewAs('revision');
      throw error;
    });
    await this.history.clear();
    this.planner.previewSaved();
    return saved;
  }

  editText(): Promise<void> {
    return this.push({ source: this.history.current.source });
  }

  async discard(): Promise<void> {
    await this.planner.dismiss();
    await this.push({});
  }

  /** An unedited revision follows the board. An edited one does not, but saving it keeps the board's changes. */
  async refresh(): Promise<void> {
    const { file, edited } = this.history.current;
    if (!file || edited) return;
    await this.worker.run('follow', file);
    await this.show();
  }

  async show(): Promise<void> {
    const { current, canUndo, canRedo } = this.history;
    const view = current.file ? await this.worker.run('view', current.file) : undefined;
    this.page.send({ type: 'previewHistory', canUndo, canRedo });
    const digest = view?.digest ?? '';
    if (digest === this.shown) return;
    this.shown = digest;
    if (view) this.page.forward(view.bytes);
    else this.page.send({ type: 'preview' });
  }

  dispose(): void {
    this.planner.stop();
  }

  private async splitNew(text: string, source: string): Promise<void> {
    const { file, isSaved } = await this.worker.run('split', text);
    await this.planner.dismiss();
    await this.history.push({ file, source });
    if (isSaved) return;
    const { planned } = this.history;
    if (planned?.source === source) return this.take(planned);
    // The preview comes first, because the worker does one thing at a time.
    await this.show();
    await this.planner.consider();
  }

  private async take({ file, source }: Planned): Promise<void> {
    await this.push({ file: await this.worker.run('take', file), source });
  }

  private async push(step: Step): Promise<void> {
    await this.history.push(step);
    await this.show();
  }
}
