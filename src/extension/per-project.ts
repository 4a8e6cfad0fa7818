import { Disposable } from 'vscode';
import type { LiveProject } from './live-project';
import type { Workspace } from './workspace';

export interface ProjectPart extends Disposable {
  /** Called after the project has changed. */
  look(): unknown;
}

/** Keeps one part for each project that is open in this window. */
export class PerProject<Part extends ProjectPart> implements Disposable {
  readonly parts = new Map<LiveProject, Part>();
  private readonly changes: Disposable;

  constructor(workspace: Workspace, create: (live: LiveProject) => Part) {
    this.changes = workspace.onDidChange((changed) => {
      if (changed) return this.parts.get(changed)?.look();
      for (const [live, part] of this.parts) {
        if (workspace.projects.includes(live)) continue;
        this.parts.delete(live);
        part.dispose();
      }
      for (const live of workspace.projects) if (!this.parts.has(live)) this.parts.set(live, create(live));
      return undefined;
    });
  }

  dispose(): void {
    Disposable.from(this.changes, ...this.parts.values()).dispose();
  }
}
