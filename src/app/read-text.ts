import { readFile } from 'node:fs/promises';
import { t } from '@vscode/l10n';
import { refusalOf, refuse } from '../core/refusal';

/** A file that a person saved, as UTF-8 text without a byte-order mark. Undefined when it does not exist. */
export async function readText(
  file: string,
  read: (file: string) => Promise<Uint8Array> = readFile,
): Promise<string | undefined> {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(await read(file));
  } catch (error) {
    if (refusalOf(error)) throw error;
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT') return undefined;
    if (code === 'ERR_ENCODING_INVALID_ENCODED_DATA') refuse({ kind: 'not-utf8', file });
    return refuse({
      kind: 'unreadable-file',
      file,
      detail: code === 'EISDIR' ? t('it is a folder') : message,
    });
  }
}
