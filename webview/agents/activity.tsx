import type { VNode } from 'preact';
import type { RunningView } from '../../src/protocol/board';
import { activity } from '../state';

export function Activity({ run }: { run: RunningView }): VNode {
  const text = activity.value[run.id];
  return (
    <p class="activity clipped" title={text}>
      {text ?? '…'}
    </p>
  );
}
