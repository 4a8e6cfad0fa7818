import { mkdir, symlink, writeFile } from 'node:fs/promises';
import { delimiter, dirname, join } from 'node:path';
import { firstOnPath } from '../programs';

/** Linked one by one, since any real folder on PATH may also hold a coding agent. */
const PROGRAMS = `git npm npx sh bash env basename cat chmod cp cut date dirname find grep head id ln ls lsof
  mkdir mv ps readlink rm sed sleep sort tail touch tr uname wc which xargs`.split(/\s+/);

const GIT_CONFIG = `[user]
\tname = Junro Sample
\temail = sample@example.invalid
[init]
\tdefaultBranch = main
`;

export type IsolatedEnvironment = NodeJS.ProcessEnv & { HOME: string; PATH: string };

/** Variables for an editor that finds none of this machine's agents, credentials or settings. */
export async function isolatedEnvironment(
  root: string,
  node = process.execPath,
): Promise<IsolatedEnvironment> {
  const home = join(root, 'home');
  await mkdir(home);
  await writeFile(join(home, '.gitconfig'), GIT_CONFIG);
  return {
    HOME: home,
    ...(process.platform === 'win32' ? await windowsPrograms(node) : await linkedPrograms(root, node)),
    LANG: 'C.UTF-8',
    GIT_CONFIG_NOSYSTEM: '1',
    JUNRO_STAY_AWAKE: '0',
    EXTENSIONS_GALLERY: '{}',
    npm_config_update_notifier: 'false',
    // Without it the editor asks a login shell for its variables, which brings the system's PATH back.
    VSCODE_CLI: '1',
  };
}

async function linkedPrograms(root: string, node: string): Promise<{ PATH: string; SHELL: string }> {
  const bin = join(root, 'bin');
  await mkdir(bin);
  await symlink(node, join(bin, 'node'));
  for (const name of PROGRAMS) {
    const program = await firstOnPath(name);
    if (program) await symlink(program, join(bin, name));
  }
  return { PATH: bin, SHELL: join(bin, 'bash') };
}

/** Links need a privilege on Windows. npm keeps what it installs apart from Node there, so folders will do. */
async function windowsPrograms(node: string): Promise<{ PATH: string }> {
  const programs = [node, await firstOnPath('git'), process.env.ComSpec];
  return { PATH: programs.flatMap((program) => (program ? dirname(program) : [])).join(delimiter) };
}
