import { Disposable, window } from 'vscode';
import { showTerminal } from '../../app/actions/cards';
import { cardsById } from '../../core/board/board';
import type { Card } from '../../core/board/card';
import { refuse } from '../../core/refusal';
import { hasRunner, type Run } from '../../core/run/run';
import { cardFrom } from '../card-ref';
import { registerCommands } from '../command';
import type { LiveProject } from '../live-project';
import type { Workspace } from '../workspace';
import { RunTerminal } from './run-terminal';

/** Enough to look back at the last batch. Show Terminal brings back any other. */
const FINISHED_KEPT = 4;

/** One terminal for each running card, whoever started it. */
export class Terminals implements Disposable {
  private readonly byProject = new Map<LiveProject, Map<string, RunTerminal>>();
  /** Runs whose terminal the person closed. */
  private readonly dismissed = new Set<string>();
  private readonly owned: Disposable;

  constructor(private readonly workspace: Workspace) {
    this.owned = Disposable.from(
      workspace.onDidChange((live) => (live ? this.follow(live) : this.followAll())),
      registerCommands({ 'junro.showTerminal': (ref: unknown) => this.showPicked(ref) }),
    );
  }

  /** Brings a card's terminal into view, and leaves the keyboard where it is unless `focus`. */
  show(live: LiveProject, card: Card, focus = false): void {
    const run = card.runs.at(-1) ?? refuse({ kind: 'not-running', id: card.id });
    (this.of(live).get(card.id) ?? this.open(live, card, run)).terminal.show(!focus);
  }

  dispose(): void {
    this.owned.dispose();
    for (const live of this.byProject.keys()) this.forget(live);
  }

  private async showPicked(ref: unknown): Promise<void> {
    const found = await cardFrom(this.workspace, ref, showTerminal);
    if (found) this.show(found.live, found.card, true);
  }

  private followAll(): void {
    const { projects } = this.workspace;
    for (const live of this.byProject.keys()) if (!projects.includes(live)) this.forget(live);
    for (const live of projects) this.follow(live);
  }

  private follow(live: LiveProject): void {
    if (live.trouble) return;
    const terminals = this.of(live);
    const byId = cardsById(live.board);
    for (const [id, terminal] of terminals) {
      const card = byId.get(id);
      const run = card?.runs.at(-1);
      if (card && run && (run.id === terminal.run.id || hasOutput(run))) terminal.update(card, run);
      else this.close(live, id);
    }
    for (const { card } of live.groups.running) {
      const run = card.runs.at(-1);
      if (run && hasOutput(run) && !terminals.has(card.id) && !this.dismissed.has(run.id))
        this.open(live, card, run);
    }
    const old = [...terminals]
      .filter(([, { run, terminal }]) => run.outcome && terminal !== window.activeTerminal)
      .sort(([, a], [, b]) => (b.run.endedAt ?? 0) - (a.run.endedAt ?? 0))
      .slice(FINISHED_KEPT);
    for (const [id] of old) this.close(live, id);
  }

  private open(live: LiveProject, card: Card, run: Run): RunTerminal {
    const terminal: RunTerminal = new RunTerminal(live.project, card, run, () => {
      if (this.byProject.get(live)?.get(card.id) !== terminal) return;
      this.dismissed.add(terminal.run.id);
      this.close(live, card.id);
    });
    this.of(live).set(card.id, terminal);
    return terminal;
  }

  private close(live: LiveProject, id: string): void {
    const terminal = this.of(live).get(id);
    this.of(live).delete(id);
    terminal?.dispose();
  }

  private forget(live: LiveProject): void {
    for (const id of this.of(live).keys()) this.close(live, id);
    this.byProject.delete(live);
  }

  private of(live: LiveProject): Map<string, RunTerminal> {
    const terminals = this.byProject.get(live) ?? new Map<string, RunTerminal>();
    this.byProject.set(live, terminals);
    return terminals;
  }
}

/** A card that the person or a chat client works on has a terminal of its own, or none. */
const hasOutput = (run: Run): boolean => hasRunner(run) && run.mode !== 'opening';
