import { ConfigurationTarget, type Memento } from 'vscode';
import { choices, plansByDefault, settings } from '../settings';
import type { PlannerSettings } from './preview-planner';

const AGREED = 'planner.agreed';

/** Consent is kept apart from the setting, so that a repository's own settings cannot give it. */
export const plannerSettings = (root: string, globalState: Memento): PlannerSettings => ({
  choices: () => choices(root),
  byDefault: () => (plansByDefault(root) ? (globalState.get(AGREED) ? 'yes' : 'ask') : 'no'),
  async setByDefault(on) {
    await globalState.update(AGREED, on);
    if (!on) await settings(root).update('planner', false, ConfigurationTarget.Global);
  },
});
