import { rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { git, tryGit } from '../../git/git';
import { revealWork } from '../../git/sparse';
import { copyIncluded, includedFiles } from '../../git/worktrees';
import { withLock } from '../../process/lock';
import { readIfPresent } from '../../store/read';
import { type CommandContext, lockFolder, runCommand } from './commands';
import { restoreProducts } from './products';
import { findSetups, keyOf, saveSetup } from './saved-setups';
import { watchInputs } from './setup-inputs';
import { notePort } from './setup-port';

export interface SetupFailure {
  kind: 'setup';
  command: string;
  detail: string;
}

/**
 * Leaves a checkout of `commit` with nothing untracked but the included files and what the project's set-up makes.
 * The set-up runs only if no earlier run of it had the same inputs. `willBeReused` tells a check folder from a card's
 * worktree, which is new.
 */
export async function setUp(
  context: CommandContext,
  folder: string,
  commit: string,
  willBeReused: boolean,
): Promise<SetupFailure | undefined> {
  const { project, config, signal } = context;
  const { root } = project;
  const command = config.setup;
  const from = context.included?.from ?? root;
  const [included] = await Promise.all([
    context.included?.files ?? includedFiles(root),
    revealWork(root, folder),
  ]);
  const clear = (): Promise<void> =>
    restoreProducts(folder, {}).then(() => copyIncluded(from, folder, included));
  if (!command) return (willBeReused ? clear() : copyIncluded(from, folder, included)).then(() => undefined);

  const key = await keyOf(from, command, included);
  // Two set-ups can make files of one size and time, as archives do. So the folder notes which one it holds, and since when.
  const note = join(await git(folder, ['rev-parse', '--absolute-git-dir']), 'junro-setup');
  const held = await readIfPresent(note);
  const heldAt = held ? (await stat(note)).mtimeMs : undefined;
  await rm(note, { force: true });

  const run = async (save: boolean): Promise<SetupFailure | undefined> => {
    await clear();
    const inputs = save ? await watchInputs(folder) : undefined;
    const detail = await runCommand(context, folder, command);
    if (detail !== undefined) return { kind: 'setup', command, detail };
    const read = await inputs?.();
    await tryGit(folder, ['restore', '.']);
    const port = await notePort(context, folder);
    // A failed save is ignored, since it only means that the set-up runs again.
    const place =
      read && (await saveSetup(project, { key, commit, folder, inputs: read, port }).catch(() => undefined));
    if (place) await writeFile(note, place);
    return undefined;
  };
  if (!config.reuseSetup) return run(false);

  const reuse = async (): Promise<'reused' | 'not-portable' | 'none'> => {
    const setups = await findSetups(project, key, commit);
    const usable = setups.find(
      ({ port = context.port, ...setup }) => setup.copy ?? (setup.folder === folder && port === context.port),
    );
    const since = usable?.place === held ? heldAt : undefined;
    if (usable && (await restoreProducts(folder, usable.products, usable.copy, since))) {
      await writeFile(note, usable.place);
      return 'reused';
    }
    return setups.some(({ copy }) => !copy) ? 'not-portable' : 'none';
  };
  // Of the cards that start together, one runs the set-up and the others wait for its result.
  let found = await reuse();
  if (found === 'none') {
    const first = await withLock(lockFolder(project, 'setup'), signal, async () =>
      (found = await reuse()) === 'none' ? { failure: await run(true) } : undefined,
    );
    if (first) return first.failure;
  }
  return found === 'reused' ? undefined : run(willBeReused);
}
