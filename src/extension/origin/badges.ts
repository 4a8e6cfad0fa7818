import { t } from '@vscode/l10n';
import { Disposable, EventEmitter, type FileDecoration, ThemeColor, Uri, window } from 'vscode';

/** Marks files that hold an unread answer, in the Explorer and on their tabs. */
export class Badges implements Disposable {
  private unread = new Set<string>();
  private readonly changes = new EventEmitter<Uri[]>();
  private readonly owned = Disposable.from(
    this.changes,
    window.registerFileDecorationProvider({
      onDidChangeFileDecorations: this.changes.event,
      provideFileDecoration: (uri) => (this.unread.has(uri.toString()) ? badge() : undefined),
    }),
  );

  show(files: Uri[]): void {
    const [before, now] = [this.unread, new Set(files.map(String))];
    const changed = [...before, ...now].filter((file) => before.has(file) !== now.has(file));
    this.unread = now;
    if (changed.length > 0) this.changes.fire(changed.map((file) => Uri.parse(file)));
  }

  dispose(): void {
    this.owned.dispose();
  }
}

const badge = (): FileDecoration => ({
  badge: '✉',
  tooltip: t('Unread research'),
  color: new ThemeColor('charts.blue'),
  propagate: true,
});
