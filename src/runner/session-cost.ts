import type { Board } from '../core/board/board';
import { addUsage, type AgentEvent, type Usage } from '../core/run/events';
import type { Run } from '../core/run/run';
import { type Job, updateRun } from './job';

const SAVE_EVERY_USD = 0.25;

/**
 * Charges one session to its run and to autopilot's budget. The estimate is saved as it grows, so that other runs see
 * it and a runner's death loses little of it.
 */
export class SessionCost {
  private readonly before: Usage;
  private latest?: Usage;
  private charged = 0;
  private nextSave = SAVE_EVERY_USD;
  private saving = Promise.resolve();

  constructor(private readonly job: Job) {
    this.before = job.run.usage;
  }

  hear(event: AgentEvent): void {
    if (event.type !== 'usage') return;
    this.latest = event.usage;
    if (!event.estimated) return;
    const { costUsd = 0 } = event.usage;
    if (costUsd < this.nextSave) return;
    this.nextSave = costUsd + SAVE_EVERY_USD;
    // The save at the session's end makes up for one that fails.
    this.saving = this.saving.then(() => this.charge(event.usage)).catch(() => undefined);
  }

  /** Replaces the estimate with the session's last figure, in one change with `fields` and `also`. */
  async settle(usage: Usage, fields: Partial<Run>, also: (board: Board) => void): Promise<void> {
    await this.saving;
    await this.charge(usage, fields, also);
  }

  /** A session that gave no result has still cost what it last reported. */
  async settleCutShort(): Promise<void> {
    await this.saving;
    if (this.latest) await this.charge(this.latest);
  }

  private async charge(usage: Usage, fields?: Partial<Run>, also?: (board: Board) => void): Promise<void> {
    const { job } = this;
    const { costUsd = 0 } = usage;
    await updateRun(job, { ...fields, usage: addUsage(this.before, usage) }, (board) => {
      const { autopilot } = board;
      // An autopilot that was started meanwhile was never charged the estimate that is taken back here.
      if (autopilot && job.run.auto)
        autopilot.costUsd = Math.max(0, autopilot.costUsd + costUsd - this.charged);
      also?.(board);
    });
    this.charged = costUsd;
  }
}
