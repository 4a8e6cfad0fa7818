import type { AgentEvent } from '../core/run/events';

const LONGEST_TEXT = 8000;
/** Progress events are dropped after this many characters of JSON. The agent's result is unaffected. */
const MOST_PROGRESS_CHARS = 4_000_000;
const PROGRESS_EVENTS: AgentEvent['type'][] = ['say', 'tool', 'retry'];

/** Caps the events that reach a run's log and terminal, so that both stay readable. */
export function limitEvents(onEvent: (event: AgentEvent) => void): (event: AgentEvent) => void {
  let left = MOST_PROGRESS_CHARS;
  return (event) => {
    if (!PROGRESS_EVENTS.includes(event.type)) return onEvent(clipped(event));
    if (left <= 0) return;
    const shown = clipped(event);
    left -= JSON.stringify(shown).length;
    onEvent(left > 0 ? shown : { type: 'say', text: '…' });
  };
}

/** The same event or log entry, with each long text cut. */
export function clipped<Event extends object>(event: Event): Event {
  const clip = (value: unknown): unknown =>
    typeof value === 'string' && value.length > LONGEST_TEXT ? `${value.slice(0, LONGEST_TEXT)}…` : value;
  return Object.fromEntries(Object.entries(event).map(([key, value]) => [key, clip(value)])) as Event;
}
