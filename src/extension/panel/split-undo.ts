import { commands, type Disposable, EventEmitter } from 'vscode';
import { type SavedDraft, undoDraft } from '../../app/cards/plans';
import { refuse } from '../../core/refusal';
import type { LiveProject } from '../live-project';

/** The last plan saved in each project from this window. It outlives the panel that saved it. */
export class SplitUndo implements Disposable {
  private readonly saves = new Map<LiveProject, SavedDraft>();
  private readonly changes = new EventEmitter<LiveProject>();
  readonly onDidChange = this.changes.event;

  lastSave(live: LiveProject): SavedDraft | undefined {
    return this.saves.get(live);
  }

  remember(live: LiveProject, saved: SavedDraft | undefined): void {
    if (saved) this.saves.set(live, saved);
    else this.saves.delete(live);
    void commands.executeCommand('setContext', 'junro.canUndoSplit', this.saves.size > 0);
    this.changes.fire(live);
  }

  /** Once an agent has worked on one of its cards, a save can no longer be taken back, so it is not offered. */
  forgetIfBegun(live: LiveProject): void {
    const added = new Set(this.saves.get(live)?.added);
    if (live.board.cards.some(({ id, runs }) => runs.length > 0 && added.has(id)))
      this.remember(live, undefined);
  }

  async takeBack(live: LiveProject): Promise<void> {
    await undoDraft(live.project, this.saves.get(live) ?? refuse({ kind: 'no-split-to-undo' }));
    this.remember(live, undefined);
  }

  dispose(): void {
    this.changes.dispose();
  }
}
