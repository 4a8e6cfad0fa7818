import type { Form } from './form';

/** Reads headings such as `#### [MODIFY] server.ts`, which Antigravity writes. */
export const fileChanges: Form = {
  series: ({ kind, markers, tags }) =>
    kind === 'heading' && markers.length === 0 && /^(?:new|modify|delete)$/.test(tags[0] ?? '')
      ? ''
      : undefined,
  weight: 8,
  innerRank: 3,
  outerRank: 6,
};
