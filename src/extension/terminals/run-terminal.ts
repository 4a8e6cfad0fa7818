import { t } from '@vscode/l10n';
import { commands, type Disposable, EventEmitter, type Terminal, ThemeIcon, window } from 'vscode';
import type { Project } from '../../app/project';
import { followLog, type LogFollower } from '../../app/runs/run-files';
import { wordAgent, wordPlace } from '../../app/wording/run';
import { type LogLine, wordLogEntry } from '../../app/wording/terminal';
import type { Card } from '../../core/board/card';
import type { LogEntry } from '../../core/run/log';
import type { Run } from '../../core/run/run';
import { logError } from '../log';
import { labelText, oneLine } from '../text';

const CTRL_C = '\x03';
const HIDE_CURSOR = '\x1b[?25l';
const CLEAR = '\x1b[2J\x1b[3J\x1b[H';
const COLORS: Record<LogLine['tone'], string> = {
  heading: '1;36',
  plain: '0',
  quiet: '2',
  good: '32',
  bad: '31',
};

/** A view of a card's latest run. The run is another process, and does not depend on it. */
export class RunTerminal implements Disposable {
  readonly terminal: Terminal;
  private readonly output = new EventEmitter<string>();
  private readonly names = new EventEmitter<string>();
  private follower?: LogFollower;
  private opened = false;

  constructor(
    private readonly project: Project,
    private card: Card,
    public run: Run,
    onClose: () => void,
  ) {
    this.terminal = window.createTerminal({
      name: this.name(),
      iconPath: new ThemeIcon(run.edits ? 'hubot' : 'search'),
      isTransient: true,
      pty: {
        onDidWrite: this.output.event,
        onDidChangeName: this.names.event,
        open: () => this.replay(),
        close: onClose,
        handleInput: (input: string) => input === CTRL_C && this.interrupt(),
      },
    });
  }

  /** Takes in how the card stands now. A new run takes the old one's place. */
  update(card: Card, run: Run): void {
    const before = this.run;
    [this.card, this.run] = [card, run];
    if (!this.opened) return;
    if (run.id !== before.id) this.replay();
    else if (run.outcome && !before.outcome) this.finish().catch(logError);
    else if (wordPlace(run.ticket) !== wordPlace(before.ticket)) this.showPlace().catch(logError);
  }

  dispose(): void {
    this.follower?.stop();
    this.terminal.dispose();
    this.output.dispose();
    this.names.dispose();
  }

  private name(): string {
    const { outcome } = this.run;
    const mark = !outcome ? '' : succeeded(this.run) ? '✓ ' : '! ';
    return `${mark}${this.card.id} ${labelText(this.card.title, 40)}`;
  }

  private replay(): void {
    const { card, run } = this;
    this.opened = true;
    this.follower?.stop();
    this.names.fire(this.name());
    this.output.fire(CLEAR + HIDE_CURSOR);
    const hint = !run.outcome && t('Ctrl+C stops the run. Closing this terminal does not.');
    this.write([
      { tone: 'heading', text: `${card.id}  ${oneLine(card.title, 500)}` },
      {
        tone: 'quiet',
        text: oneLine([run.workflow, wordAgent(run), run.model, hint].filter(Boolean).join(' · ')),
      },
    ]);
    // The ending is taken from the board: a runner that was killed has logged none.
    this.follower = followLog(this.project, run.id, (entries) =>
      this.show(entries.filter(({ type }) => type !== 'end')),
    );
    (run.outcome ? this.finish() : this.showPlace()).catch(logError);
  }

  /** The place is taken from the board, since it is other runs that change it. */
  private async showPlace(): Promise<void> {
    const { follower } = this;
    const text = wordPlace(this.run.ticket);
    if (!text) return;
    await follower?.flush();
    if (follower === this.follower) this.write([{ tone: 'plain', text: oneLine(text) }]);
  }

  private async finish(): Promise<void> {
    const { follower, run } = this;
    await follower?.flush();
    follower?.stop();
    if (follower !== this.follower || !run.outcome) return;
    this.show([{ type: 'end', outcome: run.outcome, cause: run.cause }]);
    this.names.fire(this.name());
  }

  private interrupt(): void {
    if (this.run.outcome) return;
    this.write([{ tone: 'bad', text: t('Stopping…') }]);
    void commands.executeCommand('junro.stop', { root: this.project.root, id: this.card.id });
  }

  private show(entries: LogEntry[]): void {
    this.write(entries.flatMap((entry) => wordLogEntry(entry) ?? []));
  }

  private write(lines: LogLine[]): void {
    const painted = lines.map(
      ({ tone, text }) => `\x1b[${COLORS[tone]}m${text.replaceAll('\n', '\r\n')}\x1b[0m\r\n`,
    );
    if (lines.length > 0) this.output.fire(painted.join(''));
  }
}

const succeeded = ({ outcome }: Run): boolean => outcome === 'landed' || outcome === 'reported';
