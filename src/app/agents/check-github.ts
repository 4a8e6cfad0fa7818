import { t } from '@vscode/l10n';
import * as z from 'zod';
import { rest } from '../../github/api';
import { findRemotes } from '../../github/remotes';
import type { Repository } from '../../github/repository';
import type { Project } from '../project';
import { wordError } from '../wording/refusal';
import { type Finding, findingOn } from './finding';

const address = ({ host, owner, name }: Repository): string => `${host}/${owner}/${name}`;

/** Nothing without gh and a remote on GitHub. Cards run without it, so a failure is only a note. */
export async function checkGitHub({ root, git }: Project): Promise<Finding[]> {
  const github = git && (await findRemotes(root).catch(() => undefined))?.github;
  if (!github || typeof github === 'string') return [];
  const verdict = await rest(github.base, '', z.unknown()).then(
    () =>
      t(
        'Branches are pushed to {0}, and pull requests go to {1}.',
        address(github.push),
        address(github.base),
      ),
    (error: unknown) => ({ note: wordError(error) }),
  );
  return [await findingOn('GitHub', () => Promise.resolve(verdict))];
}
