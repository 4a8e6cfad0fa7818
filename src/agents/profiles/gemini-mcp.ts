import { mkdir, readdir, rm, rmdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { AgentTask, Invocation } from '../agent';
import { readIfThere } from '../read-files';

/** This keeps both files out of a commit, and marks them as Junro's if a killed run leaves them behind. */
const IGNORE =
  '# Junro removes this file and settings.json once Gemini CLI has started.\n/.gitignore\n/settings.json\n';

/**
 * Gemini CLI takes an MCP server only from a settings file: root's, the person's or the folder's. So an editing run's
 * folder is lent one until the CLI has read it, unless it has its own. Research may be in the person's checkout, and gets none.
 */
export async function withJunroTools(
  invocation: Invocation,
  { folder, edits, mcp }: AgentTask,
): Promise<Invocation> {
  if (!edits || !mcp) return invocation;
  const home = join(folder, '.gemini');
  await takeBack(home);
  const names = await readdir(home).catch(() => []);
  if (names.some((name) => ['settings.json', '.gitignore'].includes(name.toLowerCase()))) return invocation;
  await mkdir(home, { recursive: true });
  await writeFile(join(home, '.gitignore'), IGNORE);
  await writeFile(
    join(home, 'settings.json'),
    JSON.stringify({ mcpServers: { junro: { ...mcp, trust: true } } }),
  );

  let takenBack: Promise<void> | undefined;
  return {
    ...invocation,
    // `--skip-trust` sets this too, but only after the folder's settings have been passed over.
    env: { ...invocation.env, GEMINI_CLI_TRUST_WORKSPACE: 'true' },
    read(line) {
      const events = invocation.read(line);
      if (events.some(({ type }) => type === 'session')) takenBack ??= takeBack(home).catch(() => undefined);
      return events;
    },
    async conclude(result) {
      await takenBack;
      await takeBack(home);
      return (await invocation.conclude?.(result)) ?? [];
    },
  };
}

async function takeBack(home: string): Promise<void> {
  if ((await readIfThere(join(home, '.gitignore'))) !== IGNORE) return;
  for (const name of ['settings.json', '.gitignore'])
    await rm(join(home, name), { force: true, maxRetries: 5 });
  // The folder stays if the repository has other files in it.
  await rmdir(home).catch(() => undefined);
}
