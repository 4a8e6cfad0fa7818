import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { findProgramSync } from './find-program';
import type { Platform } from './platform/platform';

/** The last line of a shim that npm wrote, for a Node script or a native program. */
const NPM_CALL = /(?:^|& )("%_prog%" +)?"%dp0%\\([^"%]+)" +%\*\s*$/m;

/**
 * Starts what an npm shim would start. Through cmd, a command is limited to 8,191 characters and one line, and the
 * shim reads its quotes a second time. Any other `.cmd` file is left to cross-spawn.
 */
export function bypassShim(argv: readonly string[], cwd: string, system: Platform): readonly string[] {
  const [program = '', ...args] = argv;
  const file = system.hasCmdShims && findProgramSync(program, cwd, system);
  if (!file) return argv;
  return [...((/\.cmd$/i.test(file) && commandIn(file, system)) || [file]), ...args];
}

function commandIn(shim: string, system: Platform): string[] | undefined {
  const text = readFileSync(shim, 'utf8');
  const [, interpreted, path] = NPM_CALL.exec(text) ?? [];
  // `@SET` gives the program a variable of its own.
  if (!path || text.includes('@SET ')) return undefined;
  const folder = dirname(shim);
  const target = join(folder, ...path.split('\\'));
  if (!interpreted) return [target];
  const beside = join(folder, 'node.exe');
  const node = existsSync(beside) ? beside : findProgramSync('node', folder, system);
  return node && text.includes('SET "_prog=node"') ? [node, target] : undefined;
}
