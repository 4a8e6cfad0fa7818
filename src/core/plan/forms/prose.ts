import { isAction, SEQUENCE_WORD } from '../vocabulary/actions';
import type { Form } from './form';

/** Reads paragraphs that open with "First,", "Then", 「まず」 or 「最後に」. */
export const sequencedParagraphs: Form = {
  series: ({ kind, markers, title }) =>
    kind === 'text' && markers.length === 0 && SEQUENCE_WORD.test(title) ? '' : undefined,
  weight: 1.5,
  innerRank: 0,
  outerRank: 2,
  needsActions: true,
};

/** Reads one instruction per line, which is what a list becomes when it is copied without its bullets or numbers. */
export const bareLines: Form = {
  series: ({ kind, markers, title }) =>
    kind === 'text' &&
    markers.length === 0 &&
    title.length < 200 &&
    !/[:：?？!！]$|。|\. /.test(title) &&
    isAction(title)
      ? ''
      : undefined,
  weight: 0.5,
  innerRank: 0,
  outerRank: 2,
};
