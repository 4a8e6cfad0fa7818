import { t } from '@vscode/l10n';
import type { LogEntry } from '../../core/run/log';
import { wordCause, wordEnding, wordOutcome, wordStep, wordUsage } from './run';

/** Text from a card or an agent, with nothing left in it that a terminal would obey. */
export const inert = (text: string): string =>
  text
    .replace(/\r\n?/g, '\n')
    // eslint-disable-next-line no-control-regex -- these are exactly what must go
    .replace(/[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g, (char) =>
      char === '\x1b' ? '␛' : '�',
    );

export interface LogLine {
  text: string;
  tone: 'heading' | 'plain' | 'quiet' | 'good' | 'bad';
}

/** How a log entry reads, in a terminal or as a run's present activity. Undefined for one that is not shown. */
export function wordLogEntry(entry: LogEntry): LogLine | undefined {
  const line = (tone: LogLine['tone'], text: string): LogLine => ({ tone, text: inert(text) });
  switch (entry.type) {
    case 'step':
      return line('heading', `── ${wordStep(entry)}`);
    case 'say':
      return line('plain', entry.text);
    case 'tool': {
      const verbs = {
        read: t('Read'),
        search: t('Search'),
        edit: t('Edit'),
        command: t('Run'),
        other: t('Use'),
      };
      return line('quiet', `${verbs[entry.action]}  ${entry.target}`);
    }
    case 'denied':
      return line('bad', t('Not allowed: {0}', entry.command));
    case 'retry':
      return line('quiet', t('Retrying: {0}', entry.message));
    case 'usage':
      return line('quiet', wordUsage(entry.usage));
    case 'failure':
      return line('bad', entry.message);
    case 'command':
      return line(
        'plain',
        entry.baseline ? t('$ {0}  (without the work of this card)', entry.command) : `$ ${entry.command}`,
      );
    case 'train':
      return line('plain', t('Checking together: {0}', entry.cards.join(', ')));
    case 'output':
      return line('quiet', entry.text);
    case 'check':
      return entry.passed ? line('good', `✓ ${entry.name}`) : line('bad', `✗ ${entry.name}`);
    case 'observation':
      return line('bad', wordCause(entry.cause));
    case 'truncated':
      return line(
        'quiet',
        t('The log has reached its size limit. From here on it shows only steps and results.'),
      );
    case 'end': {
      const tone = entry.outcome === 'landed' || entry.outcome === 'reported' ? 'good' : 'bad';
      return line(
        tone,
        `── ${wordOutcome(entry.outcome)}  ${wordEnding({ ...entry, summary: '' })}`.trimEnd(),
      );
    }
    case 'session':
    case 'answer':
      return undefined;
  }
}
