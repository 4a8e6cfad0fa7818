import { t } from '@vscode/l10n';
import type { LogEntry } from '../../core/run/log';
import { wordCause } from './cause';
import { wordEnding, wordOutcome, wordStep, wordUsage } from './run';

/** Text from a card or an agent, with nothing left in it that a terminal would obey. */
export const inert = (text: string): string =>
  text
    .replace(/\r\n?/g, '\n')
    // eslint-disable-next-line no-control-regex -- these are exactly what must go
    .replace(/[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g, (char) =>
      char === '\x1b' ? '␛' : '�',
    );

/** The same on one line, so that it cannot pass for another line of Junro's. */
export const inertLine = (text: string): string => inert(text).replace(/\s+/g, ' ').trim();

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
    case 'denied-edit':
      return line('bad', t('Not allowed to edit: {0}', entry.path));
    case 'retry':
      return line('quiet', t('Retrying: {0}', entry.message));
    case 'usage':
      return entry.estimated ? undefined : line('quiet', wordUsage(entry.usage));
    case 'failure':
      return line('bad', entry.message);
    case 'command':
      return line(
        'plain',
        entry.baseline ? t('$ {0}  (without the work of this card)', entry.command) : `$ ${entry.command}`,
      );
    case 'engine':
      return line(
        'quiet',
        entry.waits ? t('Waiting in the queue of {0}.', entry.name) : t('Running on {0}.', entry.name),
      );
    case 'train':
      return line('plain', t('Checking together: {0}', entry.cards.join(', ')));
    case 'output':
      return line('quiet', entry.text);
    case 'check':
      if (entry.retries) return line('good', `✓ ${t('{0} passed on retry {1}', entry.name, entry.retries)}`);
      return entry.passed ? line('good', `✓ ${entry.name}`) : line('bad', `✗ ${entry.name}`);
    case 'check-waits':
      return line('plain', t('Waiting for another exclusive check to end before running {0}.', entry.name));
    case 'check-again':
      return line('bad', t('{0} failed, and is run again.', entry.name));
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
