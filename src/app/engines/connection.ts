import { randomUUID } from 'node:crypto';
import { basename } from 'node:path';
import { PassThrough } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { t } from '@vscode/l10n';
import { version } from '../../../package.json';
import { parseJson } from '../../agents/json-lines';
import { Tail } from '../../agents/tail';
import { LONGEST_LINE, supervise } from '../../process/supervise';
import { wordCommandEnd } from '../checking/commands';
import type { Engine } from '../config/config';
import { type EngineContext, EngineFailure } from './engine';
import { FromFar, type FromHome, Greeting, LONGEST_DETAIL } from './messages';
import { keepPulse, type Pulse, Sender, silenceMs } from './wire';

/** What one job may send. In base64, this is 500 MB of work. The far side caps its events and output well below the rest. */
const MOST_CHARS = { work: 667e6, talk: 20e6 };
/** After Stop, the far side has this long to end its agent and send the work. */
const WIND_DOWN_MS = 6000;
/** Once its stdin has ended, the command has this long to exit by itself. */
const EXIT_MS = 2000;
/** Left to itself, `srun` gives the job all of home's variables, keys included, and looks there for home's folder. */
const SRUN_DEFAULTS = { SLURM_EXPORT_ENV: 'PATH,LANG', SLURM_REMOTE_CWD: '/tmp' };

/** An `ssh` that let other jobs share its connection would cut them off when its own job ends. */
const unshared = ([program = '', ...args]: string[]): string[] =>
  basename(program) === 'ssh' ? [program, '-o', 'ControlMaster=no', ...args] : [program, ...args];

interface Listener {
  /** What it throws closes the connection. */
  hear(message: FromFar): void;
  /** Resolves once all that was heard has been dealt with. */
  settled(): Promise<void>;
}

/** One start of an engine's command, as home sees it. */
export class Connection {
  private readonly input = new PassThrough();
  readonly sender = new Sender<FromHome>(this.input);
  private readonly over = new AbortController();
  /** Aborts when nothing more will be heard. Its reason is the failure, if that was too early. */
  readonly signal = this.over.signal;
  /** Resolves once the command and all that it started have ended. */
  readonly ended: Promise<void>;
  private readonly noise = new Tail(LONGEST_DETAIL);
  /** There is none until the far side has answered, so time in a queue counts against nothing. */
  private pulse?: Pulse;
  private unreadable?: string;
  private readonly chars = { work: 0, talk: 0 };

  constructor(
    private readonly context: EngineContext,
    { command }: Engine,
    private readonly listener: Listener,
  ) {
    let hasExited = (): void => undefined;
    const exited = new Promise<void>((resolve) => (hasExited = resolve));
    this.ended = supervise(unshared(command), {
      cwd: context.project.root,
      env: { ...SRUN_DEFAULTS, ...process.env },
      input: this.input,
      // The run's own tag is also on the git that takes in the work, which must outlast the command.
      tag: `${context.tag}-${randomUUID().slice(0, 8)}`,
      signal: AbortSignal.any([context.signal, this.signal]),
      timeLimitMs: Infinity,
      onStart: context.onStart,
      onLine: (line, stream) => this.read(line, stream),
      onBurst: (unfinished, stream) => stream === 'stdout' && this.afterBurst(unfinished),
      onStdoutEnd: () => {
        hasExited();
        // The command's own last words and exit code are worth a moment.
        setTimeout(() => this.close(this.cutShort()), EXIT_MS).unref();
      },
      windDown: () => this.windDown(exited),
    }).then((ending) => this.close(this.cutShort(wordCommandEnd(ending))));
  }

  /** The end of its stdin tells the far side to end everything. */
  close(reason?: unknown): void {
    this.over.abort(reason);
    this.pulse?.stop();
    this.input.end();
  }

  private cutShort(ending = ''): EngineFailure {
    const detail = `${this.noise.text.trim()}\n${ending}`.trim();
    return new EngineFailure(this.pulse ? 'lost' : 'unreachable', detail);
  }

  private async windDown(exited: Promise<void>): Promise<void> {
    // A command that still waits in a queue has nothing to wind down.
    if (!this.pulse) return;
    this.sender.send({ type: 'stop' });
    await Promise.race([exited, sleep(this.signal.aborted ? EXIT_MS : WIND_DOWN_MS, 0, { ref: false })]);
    this.close(this.cutShort());
    // After a stop, all of the run's processes are ended as soon as this is over.
    await this.listener.settled();
  }

  private read(line: string, stream: 'stdout' | 'stderr'): void {
    if (this.signal.aborted) return;
    try {
      if (stream === 'stderr') this.showNoise(line);
      else if (this.pulse) this.readMessage(line);
      else this.readGreeting(line);
    } catch (error) {
      this.close(error);
    }
  }

  /** What the command says for itself, such as a queue's notice or a login shell's banner. */
  private showNoise(line: string): void {
    if (!line.trim()) return;
    const text = line.slice(0, LONGEST_DETAIL);
    this.noise.add(`${text}\n`);
    this.context.log({ type: 'output', text });
  }

  private readGreeting(line: string): void {
    const greeting = parseJson(Greeting, line);
    if (greeting?.type !== 'hello') return this.showNoise(line);
    if (greeting.junro !== version) throw new EngineFailure('version', greeting.junro);
    this.pulse = keepPulse(
      silenceMs(),
      () => this.sender.send({ type: 'beat' }),
      () => this.close(new EngineFailure('silent')),
    );
    this.listener.hear({ type: 'hello', junro: version });
  }

  /** A bad line is judged here, because the half line in which a cut connection ends has no burst after it. */
  private afterBurst(unfinished: string): void {
    if (!this.pulse) return;
    this.pulse.heard();
    const bad = this.unreadable ?? (unfinished.length >= LONGEST_LINE ? unfinished : undefined);
    if (bad !== undefined) this.close(new EngineFailure('garbled', bad.slice(0, 200)));
  }

  private readMessage(line: string): void {
    if (this.unreadable !== undefined) return;
    const message = parseJson(FromFar, line);
    const kind = message?.type === 'data' ? 'work' : 'talk';
    this.chars[kind] += line.length;
    if (this.chars[kind] > MOST_CHARS[kind])
      throw new EngineFailure('garbled', t('It is more than one job may send.'));
    if (!message) this.unreadable = line;
    else if (message.type !== 'beat') this.listener.hear(message);
  }
}
