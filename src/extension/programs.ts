import { randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { ExtensionContext } from 'vscode';

/** The extension's own folder moves with each update, so runs and other tools use copies that stay in place. */
export class Programs {
  readonly folder: string;
  private readonly built: string;
  private installed?: Promise<void>;

  constructor(context: ExtensionContext) {
    this.folder = join(context.globalStorageUri.fsPath, 'programs');
    this.built = join(context.extensionPath, 'dist');
  }

  /** Call it before anything may start a program from `folder`. Only the first call does any work. */
  install(): Promise<void> {
    return (this.installed ??= this.copyAll().catch((error: unknown) => {
      this.installed = undefined;
      throw error;
    }));
  }

  private async copyAll(): Promise<void> {
    await mkdir(this.folder, { recursive: true });
    const names = (await readdir(this.built)).filter(
      (name) => name.endsWith('.js') && name !== 'extension.js',
    );
    await Promise.all(names.map((name) => replace(join(this.built, name), join(this.folder, name))));
  }
}

/** By rename: another window, or a runner, may be starting the program at this moment. */
async function replace(source: string, target: string): Promise<void> {
  const [wanted, present] = await Promise.all([readFile(source), readFile(target).catch(() => undefined)]);
  if (present?.equals(wanted)) return;
  const draft = `${target}.${randomUUID()}`;
  await writeFile(draft, wanted);
  await rename(draft, target);
}
