import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';

export const moment = (at: number): string =>
  new Date(at).toLocaleString(document.documentElement.lang, { dateStyle: 'short', timeStyle: 'short' });

function clock(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const minutes = Math.floor(seconds / 60);
  const two = (part: number): string => String(part % 60).padStart(2, '0');
  return minutes < 60
    ? `${minutes}:${two(seconds)}`
    : `${Math.floor(minutes / 60)}:${two(minutes)}:${two(seconds)}`;
}

/** Shows the time since `from`, and updates every second until `to` is given. */
export function Elapsed({ from, to }: { from: number; to?: number }): VNode {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    if (to !== undefined) return undefined;
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, [to]);
  return <span class="elapsed">{clock((to ?? now) - from)}</span>;
}
