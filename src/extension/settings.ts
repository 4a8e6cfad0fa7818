import { Uri, workspace, type WorkspaceConfiguration } from 'vscode';
import { type Budget, DEFAULTS, EVERY_SLOT, type RunChoices } from '../core/run/autopilot';

/** The person's own settings, with those of the folder `root` on top. */
export const settings = (root?: string): WorkspaceConfiguration =>
  workspace.getConfiguration('junro', root ? Uri.file(root) : undefined);

export function choices(root?: string): RunChoices {
  const own = settings(root);
  const engine = text(own.get('engine'));
  return {
    agent: text(own.get('agent')) ?? DEFAULTS.agent,
    engine,
    parallel: engine ? EVERY_SLOT : Math.ceil(positive(own.get('parallel')) ?? DEFAULTS.parallel),
    model: text(own.get('model')),
    autoApply: own.get('autoApply') === true,
    waitForLimits: own.get('waitForLimits') !== false,
    fallback: [own.get('fallback')].flat().flatMap((name) => text(name) ?? []),
  };
}

export const plansByDefault = (root: string): boolean => settings(root).get('planner') !== false;

/** Undefined if the editor is not to sync by itself. */
export const syncMinutes = (root: string): number | undefined => positive(settings(root).get('syncMinutes'));

export function budget(root?: string): Budget {
  const own = settings(root);
  return {
    maxRuns: positive(own.get('autopilot.maxRuns')) ?? DEFAULTS.maxRuns,
    maxReview: positive(own.get('autopilot.maxReview')) ?? DEFAULTS.maxReview,
    maxUsd: positive(own.get('autopilot.maxUsd')),
  };
}

// The editor underlines a setting of the wrong type, but hands it over all the same.
const text = (value: unknown): string | undefined => (typeof value === 'string' && value.trim()) || undefined;
const positive = (value: unknown): number | undefined => (Number(value) > 0 ? Number(value) : undefined);
