import type { Disposable, Memento } from 'vscode';

/** Holds a page's unsaved work, and stores it when the tab closes so that the next page can restore it. */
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
    const entries = Object.entries(this.values).map(([name, value]) => [name, decoded(value)]);
    void this.storage.update(this.key, Object.fromEntries(entries));
  }
}

/** The page sends each value as the bytes of its JSON, and no bytes for a value that is absent. */
function decoded(value: unknown): unknown {
  if (!ArrayBuffer.isView(value)) return value;
  const json = Buffer.from(value.buffer, value.byteOffset, value.byteLength).toString();
  return json ? JSON.parse(json) : undefined;
}
