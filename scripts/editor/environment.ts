import { existsSync } from 'node:fs';
import { mkdir, symlink, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { findProgram } from '../programs';

/** Linked one by one, since any real folder on PATH may also hold a coding agent. */
const PROGRAMS = `git npm npx sh bash env basename cat chmod cp cut date dirname find grep head id ln ls lsof
  mkdir mv ps readlink rm sed sleep sort tail touch tr uname wc which xargs`.split(/\s+/);

const GIT_CONFIG = `[user]
\tname = Junro Sample
\temail = sample@example.invalid
[init]
\tdefaultBranch = main
`;

/** Variables for an editor that finds none of this machine's agents, credentials or settings. */
export async function isolatedEnvironment(
  root: string,
  codeServer: string,
): Promise<NodeJS.ProcessEnv & { HOME: string; PATH: string }> {
  const home = join(root, 'home');
  const bin = join(root, 'bin');
  await Promise.all([mkdir(home), mkdir(bin)]);
  await writeFile(join(home, '.gitconfig'), GIT_CONFIG);

  // conda's launcher takes `node` from PATH, and only works with the one installed beside it.
  const ownNode = join(dirname(codeServer), 'node');
  await symlink(existsSync(ownNode) ? ownNode : process.execPath, join(bin, 'node'));
  for (const name of PROGRAMS) {
    const program = findProgram(name);
    if (program) await symlink(program, join(bin, name));
  }

  return {
    HOME: home,
    PATH: bin,
    SHELL: join(bin, 'bash'),
    LANG: 'C.UTF-8',
    GIT_CONFIG_NOSYSTEM: '1',
    EXTENSIONS_GALLERY: '{}',
    npm_config_update_notifier: 'false',
    // Without it the editor asks a login shell for its variables, which brings the system's PATH back.
    VSCODE_CLI: '1',
  };
}
