import type { AgentEvent } from '../../core/run/events';
import { classify, failure } from '../failure';

const FAILED_REQUEST = /message="stream error" .*\bsmall=false .*\berror\.error="(?:AI_\w+: )?(.*)"/;

interface OpencodeEvents {
  /** Mends an event that came over ACP. */
  correct: (event: AgentEvent) => AgentEvent[];
  readLog: (line: string) => AgentEvent[];
  /** The failure that it was waiting out when its time ran out, if any. */
  stillRetrying: () => AgentEvent[];
}

/**
 * opencode tells of its retries only in its log, and never gives a status. It retries only what passes with time, so
 * a failure that it has retried is the service's, whatever its wording.
 */
export function opencodeEvents(): OpencodeEvents {
  let failedRequests = 0;
  let lastError = '';
  const passing = (event: AgentEvent): AgentEvent =>
    event.type === 'failure' && event.kind === 'other' ? { ...event, kind: 'overloaded' } : event;
  return {
    correct(event) {
      // Its token count covers only the turn's last request. Its cost covers them all.
      if (event.type === 'usage') return event.usage.costUsd === undefined ? [] : [event];
      if (event.type === 'failure') return [failedRequests > 1 ? passing(event) : event];
      failedRequests = 0;
      return [event];
    },
    readLog(line) {
      const message = FAILED_REQUEST.exec(line)?.[1];
      if (!message) return [];
      failedRequests++;
      lastError = message;
      // It would sleep until the reset, holding the card's slot.
      return [
        ['quota', 'billing'].includes(classify(message)) ? failure(message) : { type: 'retry', message },
      ];
    },
    stillRetrying: () => (failedRequests > 0 ? [passing(failure(lastError))] : []),
  };
}
