import { mkdir } from 'node:fs/promises';
import { basename, isAbsolute } from 'node:path';
import { t } from '@vscode/l10n';
import { checkAgent } from '../../app/agents/check-agent';
import { checkGit } from '../../app/agents/check-git';
import { type Finding, findingOn, type Verdict } from '../../app/agents/finding';
import type { Probe } from '../../app/engines/messages';
import { homeFolder } from '../../app/projects/home';
import { wordError } from '../../app/wording/refusal';
import { refusalOf } from '../../core/refusal';

/** The far side's part of Check Setup. It has none of the project's files, and makes no cache. */
export async function probe({ names, agents }: Probe): Promise<Finding[]> {
  // Agents read settings from the folder that they start in, so it must not be one that other users can write.
  const folder = homeFolder();
  await mkdir(folder, { recursive: true });
  return Promise.all([
    findingOn('git', () => checkGit({ root: folder, git: true })),
    ...names.map((name) => findingOn(name, () => checkFarAgent(folder, agents, name))),
  ]);
}

async function checkFarAgent(folder: string, agents: Probe['agents'], name: string): Promise<Verdict> {
  const [program = name] = agents[name]?.command ?? [];
  const isOnPath = basename(program) === program;
  if (!isOnPath && !isAbsolute(program))
    return { note: t('{0} is among the files of the project, so only a run can try it.', program) };
  return checkAgent(folder, agents, name, true).catch((error: unknown) => {
    if (!isOnPath || refusalOf(error)?.kind !== 'agent-missing') throw error;
    const advice = t(
      "If it is installed there, the engine's command may need a login shell to find it, as in: bash -lc 'junro work'",
    );
    throw new Error(`${wordError(error)} ${advice}`);
  });
}
