import { mkdir, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { ExtensionContext } from 'vscode';
import { replaceFile } from '../app/replace-file';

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
    for (const name of names)
      await replaceFile(join(this.folder, name), await readFile(join(this.built, name)));
  }
}
