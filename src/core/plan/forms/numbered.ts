import { styleOf } from '../outline/marker';
import type { Form } from './form';

/** Reads `2.1` on a heading or an item, as Kiro and work breakdowns write it. */
export const subNumbered: Form = {
  series: ({ kind, markers: [marker] }) =>
    kind !== 'row' && marker?.word === '1.1' && !marker.id.endsWith('.0')
      ? `${kind} ${styleOf(marker)}`
      : undefined,
  weight: 8,
  innerRank: 6.5,
  outerRank: 6.5,
};

/** Reads `## 1. Schema`, `### ② API` or `### 3️⃣ Page`. */
export const numberedHeadings: Form = {
  series: ({ kind, depth, markers: [marker] }) =>
    kind === 'heading' && marker?.kind === 'number' ? `${depth}` : undefined,
  weight: 8,
  innerRank: 4,
  outerRank: 4,
};

/** Reads list items numbered `1.`, `2)`, `(3)`, `④` or `a.`. */
export const numberedList: Form = {
  series: ({ kind, ticked, markers: [marker] }) =>
    kind === 'item' && ticked === undefined && marker?.kind === 'number' ? marker.word : undefined,
  weight: 6,
  innerRank: 3,
  outerRank: 5,
};
