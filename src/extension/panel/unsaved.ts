import type { Disposable, Memento } from 'vscode';

/** What a project's page holds that is not saved yet. It is stored as the tab closes, for the next page to start from. */
export class Unsaved implements Disposable {
  readonly values: Record<string, unknown>;
  private readonly key: string;

  constructor(
    private readonly storage: Memento,
    root: string,
  ) {
    this.key = `unsaved ${root}`;
    this.values = { ...storage.get<object>(this.key) };
  }

  dispose(): void {
    void this.storage.update(this.key, this.values);
  }
}
