import type { Form } from './form';

/** Reads `### Add the webhook`, or the same words as a bold line. */
export const plainHeadings: Form = {
  series: ({ kind, depth, markers, lead, title, children }) => {
    if (markers.length > 0) return;
    if (kind === 'heading') return `${depth}`;
    return kind === 'text' && lead === title && children.length > 0 ? 'bold' : undefined;
  },
  weight: 3.5,
  innerRank: 2.5,
  outerRank: 1,
  needsActions: true,
};

/** Reads `- Add the webhook`. */
export const bullets: Form = {
  series: ({ kind, ticked, markers }) =>
    kind === 'item' && ticked === undefined && markers.length === 0 ? '' : undefined,
  weight: 2,
  innerRank: 0.5,
  outerRank: 2,
  needsActions: true,
};
