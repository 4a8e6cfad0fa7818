import { t } from '@vscode/l10n';
import type { Limit } from '../../core/run/autopilot';

const two = (number: number): string => String(number).padStart(2, '0');

/** A local time, with its date unless that is today's. */
export function wordTime(at: number, now = Date.now()): string {
  const date = new Date(at);
  const time = `${two(date.getHours())}:${two(date.getMinutes())}`;
  const isToday = date.toDateString() === new Date(now).toDateString();
  return isToday ? time : `${date.getFullYear()}-${two(date.getMonth() + 1)}-${two(date.getDate())} ${time}`;
}

export function wordSpan(ms: number): string {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  if (seconds < 60) return t('{0} s', seconds);
  const minutes = Math.ceil(seconds / 60);
  return minutes < 60 ? t('{0} min', minutes) : t('{0} h {1} min', Math.floor(minutes / 60), minutes % 60);
}

/** What a limit holds: an agent, here or on an engine, or a whole engine. */
function wordHeld({ agent, engine, cause }: Limit): string {
  if (!engine) return agent;
  return cause.kind === 'engine-lost' ? engine : t('{0} on the engine {1}', agent, engine);
}

function wordLimit(limit: Limit): string {
  const { cause } = limit;
  const agent = wordHeld(limit);
  if (cause.kind === 'engine-lost') return t('The engine {0} gave no result.', agent);
  if (cause.kind === 'quota') return t('{0} has reached its usage limit.', agent);
  return cause.kind === 'rate_limit' ? t('{0} is rate limited.', agent) : t('{0} is overloaded.', agent);
}

export const wordWait = (limit: Limit, now = Date.now()): string =>
  `${wordLimit(limit)} ${t('It goes on at {0}, in {1}.', wordTime(limit.until, now), wordSpan(limit.until - now))}`;

/** For a card that the limit holds. It has no countdown, so it stays true without being drawn again. */
export const wordHeldByLimit = (limit: Limit): string =>
  t('waits for {0} until {1}', wordHeld(limit), wordTime(limit.until));
