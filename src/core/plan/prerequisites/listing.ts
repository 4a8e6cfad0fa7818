import { MARK } from './mentions';
import type { Scope } from './scopes';
import { statesOrder } from './sentences';
import { scopesIn, type Statement, type StatementReader } from './statement';

const ENTRY = new RegExp(
  `^(${MARK})[^:\\ue000-\\uefff]{0,60}: ?(${MARK}(?:[ ,、&+・と]|and|${MARK}|\\([^()]*\\))*)$`,
);

/** Reads `T3: T1, T2`, which needs no verb under a heading about dependencies. */
export const listing: StatementReader = ({ passages, mentions }) =>
  passages.flatMap(({ block, words, inOrderSection }): Statement[] => {
    if (!inOrderSection || block.kind === 'code') return [];
    const line = mentions.mask(words, undefined, false);
    // In 「#3 完了後: #4」 the label is the prerequisite, which the sentence's own words say.
    if (statesOrder(line.text.split(':', 1)[0] ?? '')) return [];
    const [, entry = '', listed = ''] = ENTRY.exec(line.text) ?? [];
    const waiting = scopesIn(line.in(entry));
    const after = scopesIn(line.in(listed.replace(/\([^()]*\)/g, '')));
    // "T3: its title" and "Phase 1: its tasks" only say what the entry is.
    const isOwn = ({ tasks: [place = -1] }: Scope): boolean => waiting[0]?.tasks.includes(place) ?? true;
    return after.every(isOwn) ? [] : [{ waiting, after, evidence: block.text, force: 'own' }];
  });
