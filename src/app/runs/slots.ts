import type { RunChoices } from '../../core/run/autopilot';
import { engineNamed, loadConfig } from '../config/config';
import type { Project } from '../project';

/** The same choices, with no more cards at once than their engine has slots. Refuses an unknown engine. */
export async function withinSlots({ root }: Project, choices: RunChoices): Promise<RunChoices> {
  if (!choices.engine) return choices;
  const { slots } = engineNamed(await loadConfig(root), choices.engine);
  return { ...choices, parallel: Math.min(choices.parallel, slots) };
}
