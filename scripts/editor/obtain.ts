import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { firstOnPath, runQuietly } from '../programs';

const VERSION = '4.114.0';

/** The path of the `code-server` program: the same workbench and extension host as VS Code, in a browser. */
export async function obtainCodeServer(): Promise<string> {
  const chosen = process.env.JUNRO_CODE_SERVER;
  if (chosen) {
    if (!existsSync(chosen)) throw new Error(`JUNRO_CODE_SERVER names ${chosen}, which does not exist.`);
    return resolve(chosen);
  }

  const prefix = join(homedir(), '.cache', 'junro', `code-server-${VERSION}`);
  const program = join(prefix, 'bin', 'code-server');
  if (existsSync(program)) return program;

  const micromamba = await firstOnPath('micromamba');
  if (!micromamba) {
    throw new Error(
      'code-server is needed. Set JUNRO_CODE_SERVER to its program, or put micromamba on PATH to have it installed.',
    );
  }
  console.log(`Installing code-server ${VERSION} from conda-forge into ${prefix}`);
  const source = ['--override-channels', '--channel', 'conda-forge', `code-server=${VERSION}`];
  try {
    await runQuietly(micromamba, ['create', '--yes', '--quiet', '--prefix', prefix, ...source]);
  } catch (error) {
    // Half an installation would be taken for a whole one next time.
    await rm(prefix, { recursive: true, force: true });
    throw error;
  }
  return program;
}
