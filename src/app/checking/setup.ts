import { tryGit } from '../../git/git';
import { revealWork } from '../../git/sparse';
import { copyIncluded, includedFiles } from '../../git/worktrees';
import { withLock } from '../../process/lock';
import { type CommandContext, lockFolder, runCommand } from './commands';
import { restoreProducts } from './products';
import { findSetups, keyOf, saveSetup } from './saved-setups';
import { watchInputs } from './setup-inputs';

export interface SetupFailure {
  kind: 'setup';
  command: string;
  detail: string;
}

/**
 * Leaves a checkout of `commit` with nothing untracked but the included files and what the project's set-up makes.
 * The set-up runs only if no earlier run of it had the same inputs. `willBeReused` refers to the folder.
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
  const [included] = await Promise.all([includedFiles(root), revealWork(root, folder)]);
  const clear = (): Promise<void> =>
    restoreProducts(folder, {}).then(() => copyIncluded(root, folder, included));
  if (!command) return clear().then(() => undefined);

  const key = await keyOf(project, command, included);
  const run = async (save: boolean): Promise<SetupFailure | undefined> => {
    await clear();
    const inputs = save ? await watchInputs(folder) : undefined;
    const detail = await runCommand(context, folder, command);
    if (detail !== undefined) return { kind: 'setup', command, detail };
    const read = await inputs?.();
    await tryGit(folder, ['restore', '.']);
    // A failed save is ignored, since it only means that the set-up runs again.
    if (read) await saveSetup(project, { key, commit, folder, inputs: read }).catch(() => undefined);
    return undefined;
  };
  if (!config.reuseSetup) return run(false);

  const reuse = async (): Promise<'reused' | 'not-portable' | 'none'> => {
    const setups = await findSetups(project, key, commit);
    const usable = setups.find((setup) => setup.copy ?? setup.folder === folder);
    if (usable && (await restoreProducts(folder, usable.products, usable.copy))) return 'reused';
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
