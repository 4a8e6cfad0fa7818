import { t } from '@vscode/l10n';
import { git } from '../../git/git';
import { isOlder } from '../../process/version';
import type { Project } from '../project';
import { wordError } from '../wording/refusal';
import type { Verdict } from './finding';

const OLDEST_GIT = '2.30';

/** A plain folder works without git, so there its absence is only a note. */
export function checkGit(project: Pick<Project, 'root' | 'git'>): Promise<Verdict> {
  const version = git(project.root, ['--version']).then((line) => {
    const found = line.replace('git version ', '');
    if (!project.git || !isOlder(found, OLDEST_GIT)) return found;
    return { note: t('Junro needs git {0} or later, and this is {1}. Update git.', OLDEST_GIT, found) };
  });
  return project.git ? version : version.catch((error: unknown) => ({ note: wordError(error) }));
}
