import { t } from '@vscode/l10n';
import { buttonLabel, commandLine, nextStep } from '../app/actions/table';
import { wordNoticed, wordProof, wordReviewer, wordWorthALook } from '../app/wording/proof';
import type { Card } from '../core/board/card';
import { openQuestion } from '../core/board/replies';
import type { Run } from '../core/run/run';

export const indent = (lines: string[], by = 2): string[] =>
  lines.map((line) => line.replace(/^/gm, ' '.repeat(by)));

/** A run's proof, its assumptions, what its author noticed, and what deserves a look. */
export function resultLines(run: Run): string[] {
  const reviewer = wordReviewer(run);
  return [
    ...wordProof(run).map(
      ({ holds, text, evidence }) => `${holds ? '✓' : '✗'} ${text}${evidence ? ` — ${evidence}` : ''}`,
    ),
    ...(reviewer ? [reviewer] : []),
    ...(run.account?.assumptions ?? []).map((text) => t('Assumed: {0}', text)),
    ...wordNoticed(run).map((text) => t('Noticed: {0}', text)),
    ...wordWorthALook(run).map((text) => `⚠ ${text}`),
  ];
}

export const nextCommand = (card: Card): string => commandLine(nextStep(card), card) ?? '';

/** For a card that needs attention: the options of its question, and the one best thing to do. */
export const nextLines = (card: Card): string[] => [
  ...(openQuestion(card)?.options ?? []).map((option, index) => `  ${index + 1}. ${option}`),
  `${t('Next: {0}', buttonLabel(nextStep(card), card))}  (${nextCommand(card)})`,
];
