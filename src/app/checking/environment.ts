import { join } from 'node:path';
import { checkCommands, type Config } from '../config/config';
import { readText } from '../read-text';

export const PORT_VARIABLE = 'JUNRO_PORT';

const NO_GRADLE_DAEMON = '-Dorg.gradle.daemon=false -Dkotlin.compiler.execution.strategy=in-process';

/**
 * What keeps one run's commands apart from another's. Whatever a command starts is ended with it, so a build tool must
 * not lend its daemon to other folders. Tools that keep a daemon for each folder, such as Bazel and Nx, need nothing.
 */
export function runEnvironment(port?: number): Record<string, string> {
  const gradle = process.env.GRADLE_OPTS?.replace(NO_GRADLE_DAEMON, '').trim();
  return {
    ...(port && { [PORT_VARIABLE]: String(port) }),
    GRADLE_OPTS: [gradle, NO_GRADLE_DAEMON].filter(Boolean).join(' '),
    MSBUILDDISABLENODEREUSE: '1',
    DOTNET_CLI_USE_MSBUILD_SERVER: '0',
    UseSharedCompilation: 'false',
    // sccache always has a server, but can compile without it when it goes away.
    SCCACHE_IGNORE_SERVER_IO_ERROR: '1',
  };
}

/** Whether the checks or the set-up name the variable: in a command, in a script that it names, in package.json or a Makefile. */
export async function usesPort(root: string, config: Config): Promise<boolean> {
  const commands = [...checkCommands(config), config.setup ?? ''].join(' ');
  const scripts = commands.match(/(?<![\w./-])[\w.][\w./-]*\.\w+/g) ?? [];
  const texts = await Promise.all(
    ['package.json', 'Makefile', ...scripts].map((path) => readText(join(root, path)).catch(() => '')),
  );
  return [commands, ...texts].some((text) => text?.includes(PORT_VARIABLE));
}
