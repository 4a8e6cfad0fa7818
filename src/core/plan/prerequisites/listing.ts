import { MARK } from './mentions';
import { scopesIn, type Statement, type StatementReader } from './statement';

const ENTRY = new RegExp(
  `^(${MARK})[^:\\ue000-\\uefff]{0,60}: ?(${MARK}(?:[ ,、&+・と]|and|${MARK}|\\([^()]*\\))*)$`,
);

/** `T3: T1, T2`, which needs no verb under a heading about dependencies. */
export const listing: StatementReader = ({ passages, mentions }) =>
  passages.flatMap(({ block, onOrder }): Statement[] => {
    if (!onOrder || block.kind === 'code') return [];
    const line = mentions.mask(block.text, undefined, false);
    const [, waiting, after = ''] = ENTRY.exec(line.text) ?? [];
    if (!waiting) return [];
    return [
      {
        waiting: scopesIn(line.in(waiting)),
        after: scopesIn(line.in(after.replace(/\([^()]*\)/g, ''))),
        evidence: block.text,
        force: 'own',
      },
    ];
  });
