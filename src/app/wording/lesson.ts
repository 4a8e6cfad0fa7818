import { t } from '@vscode/l10n';
import type { Lesson } from '../../core/run/lesson';
import { wordCause } from './cause';

/** What happened, then what to do about it. */
export function wordLesson({ kind, workflow, missing, command }: Lesson): [string, string] {
  switch (kind) {
    case 'never_looked':
      return [
        t('Under {0}, the agent said that it could not tell, without reading a single file.', workflow),
        t('Send questions as research. Rewording them does not help.'),
      ];
    case 'no_means':
      return [
        wordCause({ kind: 'missing', detail: missing, command }),
        t('Provide what is missing. Another workflow would lack it too.'),
      ];
    case 'denied':
      return [
        wordCause({ kind, command }),
        t('If editing cards need this command, add it to allowedCommands in .junro/config.json.'),
      ];
  }
}

export const wordNoLessons = (): string =>
  t(
    'There are no lessons yet. One is noted when an agent never looks, lacks the means or is refused a command.',
  );
