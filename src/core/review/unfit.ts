import type { Unfit } from '../run/run';
import { type Change, isTestFile } from './check-tampering';

/** Hosts warn at 50 MB, and every clone carries the file for good. */
const LARGE_BYTES = 20_000_000;

/** The folders of installed dependencies that a change brings in. A package that a test uses as its sample is none. */
export function installedIn(changes: readonly Change[], isMarker: (name: string) => boolean): string[] {
  const folders = changes.flatMap(({ path, status }) => {
    const parts = path.split('/');
    if (status !== 'added') return [];
    const at = parts.indexOf('node_modules');
    if (parts.length > 1 && isMarker(parts.at(-1) ?? ''))
      return parts.slice(0, at < 0 ? -1 : at + 1).join('/');
    return at < 0 || isTestFile(path.split('node_modules')[0] ?? '') ? [] : parts.slice(0, at + 1).join('/');
  });
  return [...new Set(folders)];
}

export function largeFile(path: string, before: number, after: number): Unfit | undefined {
  const isNew = after >= LARGE_BYTES && before < LARGE_BYTES;
  return isNew ? { kind: 'large', path, detail: `${Math.round(after / 1e6)} MB` } : undefined;
}
