import { t } from '@vscode/l10n';
import { commands, type Disposable, EventEmitter, window } from 'vscode';
import { wordRefusal } from '../../app/wording/refusal';
import { refusalOf, refuse } from '../../core/refusal';
import type { LiveProject } from '../live-project';
import type { SavedPreview } from './draft-tasks';
import type { PlanWorker } from './plan-worker';

type Save = SavedPreview & { worker: PlanWorker };

/** The last plan saved in each project from this window. It outlives the panel that saved it. */
export class SplitUndo implements Disposable {
  private readonly saves = new Map<LiveProject, Save>();
  private readonly changes = new EventEmitter<LiveProject>();
  readonly onDidChange = this.changes.event;

  lastSave(live: LiveProject): Save | undefined {
    return this.saves.get(live);
  }

  remember(live: LiveProject, saved: Save | undefined): void {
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
    const { worker, undo } = this.saves.get(live) ?? refuse({ kind: 'no-split-to-undo' });
    try {
      await worker.run('undoSave', undo, false);
    } catch (error) {
      const refusal = refusalOf(error);
      if (refusal?.kind !== 'later-changes') throw error;
      const how = { modal: true, detail: wordRefusal(refusal) };
      if (!(await window.showWarningMessage(t('Undo the saving of this plan?'), how, t('Undo Anyway'))))
        return;
      await worker.run('undoSave', undo, true);
    }
    this.remember(live, undefined);
  }

  dispose(): void {
    this.changes.dispose();
  }
}
