import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { t } from '@vscode/l10n';
import { refuse } from '../../core/refusal';
import type { Run } from '../../core/run/run';
import type { Project } from '../project';
import { readText } from '../read-text';
import { textAt } from './diff';

/**
 * The file in which a line that a run cites can be read. That is the person's own if it matches the run's work down
 * to that line. Otherwise `revision` names the commit, since the number would point at something else.
 */
export async function findCitedLine(
  project: Project,
  run: Run | undefined,
  cited: string,
  line: number,
): Promise<{ path: string; revision?: string }> {
  const given = relative(project.root, resolve(project.root, cited)).split(sep).join('/');
  const files = run?.files ?? [];
  // A reviewer may name a changed file by the end of its path.
  const path = files.includes(given) ? given : (files.find((file) => file.endsWith(`/${given}`)) ?? given);
  const inside = path.split('/')[0] !== '..' && !isAbsolute(path);
  const revision = run?.commit ?? run?.proof?.commit;
  const own = inside ? await readText(join(project.root, path)) : undefined;
  const committed = inside && revision ? await textAt(project, revision, path) : '';
  const opening = (text: string): string => text.split(/\r?\n/, line).join('\n');
  if (committed && (own === undefined || opening(own) !== opening(committed))) return { path, revision };
  return own === undefined
    ? refuse({ kind: 'unreadable-file', file: cited, detail: t('there is no such file') })
    : { path };
}
