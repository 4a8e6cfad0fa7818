import type { Card } from '../../core/board/card';
import type { Draft } from '../../core/plan/draft';
import { readRefinement, refinePrompt } from '../../core/plan/refine';
import type { RunChoices } from '../../core/run/autopilot';
import { loadConfig } from '../config/config';
import type { Project } from '../project';
import { suggesterFor } from './cards';
import { askPlanner, type Progress } from './planner';

/** Has the person's agent read the repository and divide a text into cards. Saves nothing. */
export async function refineText(
  project: Project,
  text: string,
  choices: Pick<RunChoices, 'agent' | 'model'>,
  progress: Progress,
): Promise<Draft> {
  const brief = refinePrompt(text, (await loadConfig(project.root)).invariants);
  return readRefinement(
    await askPlanner(project, { brief }, choices, progress),
    text,
    await suggesterFor(project),
  );
}

/** A card that is too big, as a text to refine. */
export const textOfCard = ({ title, body, doneWhen }: Card): string =>
  [`# ${title}`, body, doneWhen.length > 0 && ['Done when:', ...doneWhen].join('\n- ')]
    .filter(Boolean)
    .join('\n\n');
