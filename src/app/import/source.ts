import { stat } from 'node:fs/promises';
import { t } from '@vscode/l10n';
import { refuse } from '../../core/refusal';
import { readText } from '../read-text';

const LIMIT_MB = 200;

/** Returns the text of a file to import, or '' if the file does not exist. */
export async function readSource(file: string): Promise<string> {
  const size = (await stat(file).catch(() => undefined))?.size ?? 0;
  if (size > LIMIT_MB * 2 ** 20) {
    refuse({ kind: 'invalid-import', file, detail: t('It is larger than {0} MB.', LIMIT_MB) });
  }
  return (await readText(file)) ?? '';
}
