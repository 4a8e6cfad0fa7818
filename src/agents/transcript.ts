import type { AgentEvent, AgentResult } from '../core/run/events';
import type { Ending } from '../process/supervise';
import { classify } from './failure';
import { LONGEST_ANSWER, Tail } from './tail';

const MOST_DENIED = 50;
const LONGEST_MESSAGE = 2000;

/** Sums a session up as its events go by, in bounded memory. */
export class Transcript {
  readonly stderr = new Tail(LONGEST_MESSAGE);
  private readonly said = new Tail(LONGEST_MESSAGE);
  private readonly denied = new Set<string>();
  private readonly result: Omit<AgentResult, 'ending' | 'denied'>;
  private lastSaid = '';
  private lastRetry = '';

  constructor(private readonly showsTools: boolean) {
    this.result = { answer: '', looked: showsTools ? false : undefined, usage: {} };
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
      case 'usage':
        result.usage = { ...result.usage, ...event.usage };
        break;
      case 'answer':
        result.answer = event.text;
        break;
      case 'failure':
        result.failure ??= { kind: event.kind, message: event.message.slice(0, LONGEST_MESSAGE) };
        break;
      case 'retry':
        break;
    }
  }

  /** `lingered`: Junro ended the process because it had said its last word. */
  sumUp(ending: Ending | { kind: 'lingered' }): AgentResult {
    const answer = (this.result.answer || this.lastSaid).slice(-LONGEST_ANSWER);
    const result = { ...this.result, answer, denied: [...this.denied] };
    if (ending.kind === 'aborted') return { ...result, ending: 'stopped', failure: undefined };
    const failure = result.failure ?? this.failureOf(ending);
    if (failure) return { ...result, ending: 'failed', failure };
    return { ...result, ending: ending.kind === 'timed_out' ? 'timed_out' : 'answered' };
  }

  private failureOf(ending: Ending | { kind: 'lingered' }): AgentResult['failure'] {
    if (ending.kind === 'unstartable') return { kind: 'other', message: ending.message };
    // An agent that spent its whole time waiting out a rate limit never got to the card.
    if (ending.kind === 'timed_out' && classify(this.lastRetry) !== 'other') {
      return { kind: classify(this.lastRetry), message: this.lastRetry };
    }
    if (ending.kind !== 'exited' || ending.code === 0) return undefined;
    // With an event stream, what was said is the model's prose, which may well be about a 401.
    const output = [this.showsTools ? this.lastRetry : this.said.text, this.stderr.text];
    const message = output.filter(Boolean).join('\n');
    return { kind: classify(message), message: message || `exit ${ending.code}` };
  }
}
