import { t } from '@vscode/l10n';
import { version } from '../../../package.json';
import { parseJson } from '../../agents/json-lines';
import { type FromFar, FromHome, Greeting } from '../../app/engines/messages';
import { keepPulse, type Pulse, Sender, silenceMs, type Spool } from '../../app/engines/wire';
import { LONGEST_LINE, readLines } from '../../process/supervise';

/** More output than this would not fit in the run's log. A failed check's result has its own copy of the end. */
const MOST_OUTPUT_BYTES = 4e6;

/** A message, with the file that holds its bytes if it has any. */
type Received = { message: FromHome; file: string };

export const wordMisuse = (): string =>
  t(
    '"junro work" takes a job from another Junro on stdin, without a terminal. Put it in a command under "engines" in .junro/config.json, and use "junro run --on".',
  );

/** The other end of this process's stdin and stdout. */
export class Home {
  readonly sender = new Sender<FromFar>(process.stdout);
  private readonly leaving = new AbortController();
  private readonly stopping = new AbortController();
  /** Aborts when home has gone, has fallen silent or makes no sense. */
  readonly gone = this.leaving.signal;
  /** Aborts when the job is to end, for whatever reason. */
  readonly signal = AbortSignal.any([this.gone, this.stopping.signal]);
  /** Whether home asked for that, and so expects a result. */
  asked = false;
  /** Set it before saying `ready`. */
  spool?: Spool;
  private readonly inbox: Received[] = [];
  private pulse?: Pulse;
  private opened = false;
  private wake = (): void => undefined;

  constructor() {
    const lost = (): void => this.leave(this.opened ? t('The connection has ended.') : wordMisuse());
    readLines(process.stdin, 'stdout', {
      onLine: (line) => this.read(line),
      onBurst: ({ length }) => (length >= LONGEST_LINE ? this.leave(wordMisuse()) : this.pulse?.heard()),
      onStdoutEnd: lost,
    });
    for (const stream of [process.stdin, process.stdout, process.stderr]) stream.on('error', lost);
    for (const name of ['SIGTERM', 'SIGINT', 'SIGHUP'])
      process.on(name, () => this.stopping.abort(new Error(t('"junro work" was ended by {0}.', name))));
    this.signal.addEventListener('abort', () => this.wake());
    this.listen(silenceMs());
  }

  async next(): Promise<Received> {
    for (;;) {
      this.signal.throwIfAborted();
      const received = this.inbox.shift();
      if (received) return received;
      await new Promise<void>((resolve) => (this.wake = resolve));
    }
  }

  tell(message: FromFar): void {
    const isOutput = message.type === 'log' && message.entry.type === 'output';
    if (!isOutput || this.sender.bytes < MOST_OUTPUT_BYTES) this.sender.send(message);
  }

  /** Resolves once all that was told has left this process, or never will. */
  async flush(): Promise<void> {
    if (this.gone.aborted) return;
    await new Promise((resolve) => {
      process.stdout.write('', resolve);
      this.gone.addEventListener('abort', resolve);
    });
  }

  private listen(ms: number): void {
    this.pulse?.stop();
    this.pulse = keepPulse(
      ms,
      () => this.opened && this.sender.send({ type: 'beat' }),
      () => this.leave(this.opened ? t('Nothing came for {0} seconds.', ms / 1000) : wordMisuse()),
    );
  }

  private leave(why: string): void {
    this.leaving.abort(new Error(why));
  }

  private read(line: string): void {
    if (this.gone.aborted) return;
    try {
      if (!this.opened) this.greet(line);
      const message = parseJson(FromHome, line);
      if (!message) throw new Error(wordMisuse());
      if (message.type === 'open') this.listen(message.silenceMs);
      if (message.type === 'data') this.spool?.add(message.base64);
      else if (message.type === 'stop') {
        this.asked = true;
        this.stopping.abort();
      } else if (message.type !== 'beat') this.inbox.push({ message, file: this.spool?.take() ?? '' });
      this.wake();
    } catch (error) {
      this.leaving.abort(error);
    }
  }

  private greet(line: string): void {
    const greeting = parseJson(Greeting, line);
    if (!greeting || greeting.type === 'hello') throw new Error(wordMisuse());
    this.opened = true;
    // A login shell may have left half a line.
    process.stdout.write('\n');
    this.sender.send({ type: 'hello', junro: version });
    if (greeting.junro !== version)
      throw new Error(t('This is Junro {0}, and the job is from Junro {1}.', version, greeting.junro));
  }
}
