import type { Unfit } from '../run/run';
import { type Change, isTestFile } from './check-tampering';

/** Git hosts warn at 50 MB, and a committed file stays in every clone for good. */
export const LARGE_BYTES = 20_000_000;

/** pip, Composer, Bundler and conda write these files into the folder where they install packages. */
const INSTALLER_FILE =
  /^(.+)\/(?:[^/]+\.dist-info\/INSTALLER|composer\/installed\.json|ruby\/[\d.]+\/specifications\/[^/]+|conda-meta\/history)$/;

/** Finds the folders of installed dependencies that a change adds. A package used as a test fixture does not count. */
export function installedIn(changes: readonly Change[], isMarker: (name: string) => boolean): string[] {
  const folders = changes.flatMap(({ path, status }) => {
    const parts = path.split('/');
    if (status !== 'added') return [];
    const filled = INSTALLER_FILE.exec(path)?.[1];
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

/** Matches a URL whose password is a plain word and whose host is this machine, a container or an example domain. */
const SAMPLE_LOGIN =
  /^[\w+]+:\/\/[^:@]*:[a-z_-]{1,20}\d{0,4}@([a-z][\w-]*|127\.0\.0\.1|([\w-]+\.)*example(\.com|\.org|\.net)?)(?![\w.-])/;

/** Whether an apparent secret is only a placeholder of the kind that manuals and samples use. */
export const isPlaceholder = (text: string): boolean =>
  !text.includes('\n') && (/EXAMPLE|x{8}|X{8}|\b(your|YOUR)[-_]/.test(text) || SAMPLE_LOGIN.test(text));

/** A file such as `.env.production` may be committed, but not if it holds a key of any provider. */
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
