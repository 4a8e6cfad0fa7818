import type { AgentEvent } from '../core/run/events';

const LONGEST_TEXT = 8000;
/** Characters of JSON. What an agent says or does past this is not passed on; its result is unaffected. */
const MOST_CHATTER = 4_000_000;
const CHATTER: AgentEvent['type'][] = ['say', 'tool', 'retry'];

/** Keeps what reaches a run's log, and so its terminal, to a size that can be read. */
export function limited(onEvent: (event: AgentEvent) => void): (event: AgentEvent) => void {
  let left = MOST_CHATTER;
  return (event) => {
    if (!CHATTER.includes(event.type)) return onEvent(clipped(event));
    if (left <= 0) return;
    const shown = clipped(event);
    left -= JSON.stringify(shown).length;
    onEvent(left > 0 ? shown : { type: 'say', text: '…' });
  };
}

function clipped(event: AgentEvent): AgentEvent {
  const clip = (value: unknown): unknown =>
    typeof value === 'string' && value.length > LONGEST_TEXT ? `${value.slice(0, LONGEST_TEXT)}…` : value;
  return Object.fromEntries(Object.entries(event).map(([key, value]) => [key, clip(value)])) as AgentEvent;
}
