import type { Form } from './form';

/** `#### [MODIFY] server.ts`, as Antigravity writes a plan. */
export const fileChanges: Form = {
  series: ({ kind, markers, tags }) =>
    kind === 'heading' && markers.length === 0 && /^(?:new|modify|delete)$/.test(tags[0] ?? '')
      ? ''
      : undefined,
  weight: 8,
  claim: 3,
  hold: 6,
};
