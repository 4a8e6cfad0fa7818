import { t } from '@vscode/l10n';
import type { DraftCard, DraftProblem } from '../../core/plan/draft';

export function wordFlag({ kind, evidence }: DraftCard['flags'][number]): string {
  return {
    'too-big': t('May be too big for one session: {0}', evidence),
    vague: t('Too vague for checks to judge: {0}', evidence),
    merged: t('Merged from small steps: {0}', evidence),
  }[kind];
}

export function wordProblem({ kind, evidence }: Omit<DraftProblem, 'key'>): string {
  return {
    cycle: t('This prerequisite would make a cycle, so it is not linked: {0}', evidence),
    'unknown-reference': t('This names a step that is not in the plan, so it is not linked: {0}', evidence),
    'too-many-prerequisites': t(
      'Some prerequisites are over the limit of 20, so they are not linked: {0}',
      evidence,
    ),
  }[kind];
}
