import type { Form } from './form';

/** Reads `- [ ] Add the route`. Kiro's `- [ ] 2.1` and spec-kit's `- [ ] T001` are read by their numbers instead. */
export const checklist: Form = {
  series: ({ kind, ticked }) => (kind === 'item' && ticked !== undefined ? '' : undefined),
  weight: 7,
  innerRank: 5,
  outerRank: 6,
};
