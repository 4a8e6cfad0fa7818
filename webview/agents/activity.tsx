import type { VNode } from 'preact';
import type { RunningView } from '../../src/protocol/board';
import { activity } from '../state';

export function Activity({ run }: { run: RunningView }): VNode | null {
  // A run that waits its turn does nothing, and its last line would pass for something under way.
  if ((run.place ?? 1) > 1) return null;
  const text = activity.value[run.id];
  return (
    <p class="activity clipped" title={text}>
      {text ?? '…'}
    </p>
  );
}
