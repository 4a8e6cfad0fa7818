import { t } from '@vscode/l10n';
import type { CheckedReference, Report } from '../research/report';

export interface MarkedReport {
  text: string;
  /** With their offsets in `text`. A faulty one takes in its mark. */
  references: CheckedReference[];
}

/** The report with a mark after each reference that leads nowhere. */
export function markFaults(report: Pick<Report, 'text' | 'references'>): MarkedReport {
  let text = '';
  let from = 0;
  const references = report.references.map((reference) => {
    text += report.text.slice(from, reference.start);
    const start = text.length;
    text += report.text.slice(reference.start, (from = reference.end));
    if (reference.fault) text += ` ⚠ ${wordFault(reference.fault)}`;
    return { ...reference, start, end: text.length };
  });
  return { text: text + report.text.slice(from), references };
}

function wordFault(fault: NonNullable<CheckedReference['fault']>): string {
  return {
    'no-file': t('(no such file in the project)'),
    'no-line': t('(no such line)'),
    'several-files': t('(several files have this name)'),
  }[fault];
}
