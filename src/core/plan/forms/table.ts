import type { Form } from './form';

/** Reads the rows of a table that has a task column. */
export const table: Form = {
  series: ({ kind, markers }) => (kind === 'row' ? (markers[0]?.kind ?? '') : undefined),
  weight: 7,
  innerRank: 5.5,
  outerRank: 10,
};
