import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { runAgent } from '../../agents/session';
import { inReadingPlace } from '../../app/runs/reading-place';
import type { AgentResult } from '../../core/run/events';
import type { Job } from '../job';
import type { Session } from './session';

export async function sessionAtHome(
  job: Job,
  { agent, task, material, onEvent }: Session,
): Promise<AgentResult> {
  const { project, tag, signal, onStart } = job;
  const runIn = (folder: string): Promise<AgentResult> =>
    runAgent(agent, { ...task, folder }, { tag, signal, onEvent, onStart });
  if ('place' in material) return runIn(material.place.folder);
  return inReadingPlace(project, agent, material.commit, async (folder) => {
    for (const [name, text] of Object.entries(material.files ?? {}))
      await writeFile(join(folder, name), text, { flag: 'wx' });
    return runIn(folder);
  });
}
