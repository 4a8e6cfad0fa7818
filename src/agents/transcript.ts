import { type AgentEvent, type AgentResult, Failure } from '../core/run/events';
import type { Ending } from '../process/supervise';
import type { Invocation } from './agent';
import { failureOf, noticeEnding } from './failure';
import { endOf, LONGEST_ANSWER, Tail } from './tail';

const MOST_DENIED = 50;
const LONGEST_MESSAGE = 2000;

/** `lingered` means that Junro ended the process because it kept running after its final answer. */
type End = Ending | { kind: 'lingered' };
const ENDINGS_WITHOUT_FAILURE: Partial<Record<End['kind'], AgentResult['ending']>> = {
  aborted: 'stopped',
  killed: 'killed',
  timed_out: 'timed_out',
};

/** Builds a session's result from its events as they arrive, in bounded memory. */
export class Transcript {
  readonly stderr = new Tail(LONGEST_MESSAGE);
  private readonly said = new Tail(LONGEST_MESSAGE);
  private readonly denied = new Set<string>();
  private readonly deniedEdits = new Set<string>();
  private readonly result: Omit<AgentResult, 'ending' | 'denied'>;
  private lastSaid = '';
  private lastRetry = '';

  constructor(private readonly invocation: Invocation) {
    this.result = { answer: '', looked: invocation.showsTools ? false : undefined, usage: {} };
  }

  get sessionId(): string | undefined {
    return this.result.sessionId;
  }

  add(event: AgentEvent): void {
    const { result } = this;
    if (event.type !== 'usage') this.lastRetry = event.type === 'retry' ? event.message : '';
    switch (event.type) {
      case 'session':
        result.sessionId = event.id;
        break;
      case 'say':
        this.lastSaid = event.text;
        this.said.add(`${event.text}\n`);
        break;
      case 'tool':
        if (event.action === 'read' || event.action === 'search') result.looked = true;
        break;
      case 'denied':
        if (this.denied.size < MOST_DENIED) this.denied.add(event.command.slice(0, LONGEST_MESSAGE));
        break;
      case 'denied-edit':
        if (this.deniedEdits.size < MOST_DENIED) this.deniedEdits.add(event.path.slice(0, LONGEST_MESSAGE));
        break;
      case 'usage':
        result.usage = { ...result.usage, ...event.usage };
        break;
      case 'answer':
        result.answer = event.text;
        break;
      case 'failure':
        result.failure ??= Failure.parse({ ...event, message: event.message.slice(0, LONGEST_MESSAGE) });
        break;
      case 'retry':
        break;
    }
  }

  sumUp(end: End): AgentResult {
    const answer = endOf(this.result.answer || this.lastSaid, LONGEST_ANSWER);
    const failure = this.failureAt(end, answer);
    const ending = failure ? 'failed' : (ENDINGS_WITHOUT_FAILURE[end.kind] ?? 'answered');
    return {
      ...this.result,
      ending,
      answer,
      failure,
      denied: [...this.denied],
      deniedEdits: [...this.deniedEdits],
    };
  }

  private failureAt(end: End, answer: string): Failure | undefined {
    // Some CLIs print their limit as if it were the answer, and exit with 0.
    const reported = this.result.failure ?? noticeEnding(answer || this.stderr.text);
    switch (end.kind) {
      case 'unstartable':
        return { kind: 'other', message: end.message };
      case 'aborted':
        return undefined;
      case 'killed':
      case 'lingered':
        return reported;
      case 'timed_out': {
        // If the agent was still retrying a rate limit, the failure is the account's and not the card's.
        const retried = this.result.failure ?? failureOf(this.lastRetry);
        return retried.kind === 'other' ? undefined : retried;
      }
      case 'exited': {
        if (end.code === 0) return reported;
        const failure = reported?.message ? reported : failureOf(this.lastOutput() || `exit ${end.code}`);
        const kind = failure.kind === 'other' ? this.invocation.exitCodes?.[end.code] : undefined;
        return kind ? failureOf(failure.message, kind) : failure;
      }
    }
  }

  /** With an event stream, the model's own text is ignored here, because it may discuss a 401 without having met one. */
  private lastOutput(): string {
    const stdout = this.invocation.showsTools ? this.lastRetry : this.said.text;
    return `${stdout}\n${this.stderr.text}`.trim();
  }
}
