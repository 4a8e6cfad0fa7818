import { holdAwake, type LetGo } from '../../process/awake';
import { loadConfig } from '../config/config';
import type { Project } from '../project';

/** Keeps the machine awake until the result is called or this process ends, unless the person has switched that off. */
export async function stayAwake(project: Project): Promise<LetGo> {
  return (await wantsAwake(project)) ? holdAwake() : () => undefined;
}

export async function wantsAwake({ root }: Project): Promise<boolean> {
  if (process.env.JUNRO_STAY_AWAKE === '0') return false;
  // A mistake in the configuration is reported by whatever needs the rest of it.
  return (await loadConfig(root).catch(() => undefined))?.stayAwake ?? true;
}
