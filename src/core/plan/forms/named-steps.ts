import { isNamed, styleOf, type Marker } from '../outline/marker';
import type { Form } from './form';

const named =
  (...kinds: Marker['kind'][]): Form['series'] =>
  (block) => {
    const marker = block.markers.find(isNamed);
    if (!marker || block.kind === 'row') return;
    // A "P1" with headings under it is a priority or a phase, and not a task.
    const gathers =
      marker.word === 'p' &&
      block.children.some((child) => child.kind === 'heading' && child.markers.length > 0);
    if (!kinds.includes(gathers ? 'phase' : marker.kind)) return;
    return `${block.kind} ${marker.kind === 'code' ? 'code' : styleOf(marker)}`;
  };

/** Reads `Task 1.2`, `Prompt 3`, `Issue #4`, `T016b` or `AUTH-12` on a heading, an item or a bare line. */
export const namedTasks: Form = { series: named('task', 'code'), weight: 12, innerRank: 9, outerRank: 8.5 };

/** Reads `Step 2`, `ステップ２` or `User Story 1`. */
export const namedSteps: Form = { series: named('step'), weight: 10, innerRank: 7, outerRank: 7 };

/** Reads `Phase 1`, `Week 2` or `第3段階`. A phase is a task only if it holds no smaller tasks. */
export const phases: Form = { series: named('phase'), weight: 7, innerRank: 3, outerRank: 2 };
