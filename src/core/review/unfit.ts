import type { Unfit } from '../run/run';
import { type Change, isTestFile } from './check-tampering';

/** Hosts warn at 50 MB, and every clone carries the file for good. */
export const LARGE_BYTES = 20_000_000;

/** The records that pip, Composer, Bundler and conda write into the folder that they fill. */
const RECEIPT =
  /^(.+)\/(?:[^/]+\.dist-info\/INSTALLER|composer\/installed\.json|ruby\/[\d.]+\/specifications\/[^/]+|conda-meta\/history)$/;

/** The folders of installed dependencies that a change brings in. A package that a test uses as its sample is none. */
export function installedIn(changes: readonly Change[], isMarker: (name: string) => boolean): string[] {
  const folders = changes.flatMap(({ path, status }) => {
    const parts = path.split('/');
    if (status !== 'added') return [];
    const filled = RECEIPT.exec(path)?.[1];
    if (filled && !isTestFile(path) && !parts.includes('node_modules')) return filled;
    const at = parts.indexOf('node_modules');
    if (parts.length > 1 && isMarker(parts.at(-1) ?? ''))
      return parts.slice(0, at < 0 ? -1 : at + 1).join('/');
    return at < 0 || isTestFile(path.split('node_modules')[0] ?? '') ? [] : parts.slice(0, at + 1).join('/');
  });
  const distinct = [...new Set(folders)];
  return distinct.filter((folder) => !distinct.some((outer) => folder.startsWith(`${outer}/`)));
}

export function largeFile(path: string, before: number, after: number): Unfit | undefined {
  const isNew = after >= LARGE_BYTES && before < LARGE_BYTES;
  return isNew ? { kind: 'large', path, detail: `${Math.round(after / 1e6)} MB` } : undefined;
}

/** A word for a password, on a host that is nobody else's: this machine, a container, or a name kept for examples. */
const SAMPLE_LOGIN =
  /^[\w+]+:\/\/[^:@]*:[a-z_-]{1,20}\d{0,4}@([a-z][\w-]*|127\.0\.0\.1|([\w-]+\.)*example(\.com|\.org|\.net)?)(?![\w.-])/;

/** Whether what looks like a secret is one that manuals and samples print in its place. */
export const isPlaceholder = (text: string): boolean =>
  !text.includes('\n') && (/EXAMPLE|x{8}|X{8}|\b(your|YOUR)[-_]/.test(text) || SAMPLE_LOGIN.test(text));

/** A file such as `.env.production` may be committed, but not with a key in it, whoever issued that. */
export function keysInEnvFile(path: string, content: string): { line: number; text: string }[] {
  if (
    !/(^|\/)\.env(rc|\.[^/]+)?$|\.env$/.test(path) ||
    /example|sample|template|dist|test/i.test(path.replace(/.*\//, ''))
  )
    return [];
  return content.split('\n').flatMap((line, index) => {
    const [, name = '', text = ''] = /^(?:export )?(\w+) ?= ?["']?([\w+/=.-]{16,})/.exec(line) ?? [];
    const isKey = /(KEY|SECRET|TOKEN|PASSWORD)$/i.test(name) && !/PUBLI/i.test(name) && /\d/.test(text);
    return isKey ? { line: index + 1, text } : [];
  });
}
