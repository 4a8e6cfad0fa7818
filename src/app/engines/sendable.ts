import { t } from '@vscode/l10n';
import { submodulesIn } from '../../git/submodules';
import { filteredFiles } from '../../git/trial';
import type { Config } from '../config/config';

/** Why this repository's commits would not give an engine the files that they give here. */
export async function whyUnsendable(root: string, { setup = '' }: Config): Promise<string | undefined> {
  const [[submodule], [filtered]] = await Promise.all([submodulesIn(root), filteredFiles(root)]);
  if (filtered)
    return t(
      '{0} goes through a git filter such as Git LFS, so its content is not sent to an engine. Run the cards on this machine.',
      filtered,
    );
  if (submodule && !/\bsubmodule\b/.test(setup))
    return t(
      'The submodule {0} is not sent to an engine. Begin "setup" with "git submodule update --init --recursive", or run the cards on this machine.',
      submodule.path,
    );
  return undefined;
}
