import type { Card } from '../../core/board/card';
import type { Draft, DraftCard } from '../../core/plan/draft';
import { withoutCodes } from '../../core/plan/outline/terminal';
import { PlannerForm } from '../../core/plan/planner/answer';
import { plannerPrompt, type PromptOptions } from '../../core/plan/planner/prompt';
import { refine } from '../../core/plan/refine';
import { refusalOf } from '../../core/refusal';
import type { RunChoices } from '../../core/run/autopilot';
import { loadConfig } from '../config/config';
import type { Project } from '../project';
import { suggesterFor } from './cards';
import { askPlanner, type Progress } from './planner';
import { draftPlan } from './plans';

export interface RefineOptions extends PromptOptions {
  /** Splits the text offline with every step kept, for a caller that must do so in another thread. */
  split?: (text: string) => Promise<Draft>;
}

/** Has the person's agent read the repository and divide a text into cards. Saves nothing. */
export async function refineText(
  project: Project,
  pasted: string,
  choices: Pick<RunChoices, 'agent' | 'model'>,
  progress: Progress,
  { split = (text) => draftPlan(project, text, true), ...options }: RefineOptions = {},
): Promise<Draft> {
  const text = withoutCodes(pasted);
  const prompt = plannerPrompt(text, (await loadConfig(project.root)).invariants, options);
  const steps = await split(text).then(({ cards }) => cards, noSteps);
  const draft = await refine(
    (brief) => askPlanner(project, { brief, form: PlannerForm }, choices, progress),
    prompt,
    {
      text,
      steps,
      suggest: await suggesterFor(project),
    },
  );
  return { ...draft, planner: choices.agent };
}

/** A text that the offline split cannot read is still one for the planner. */
function noSteps(error: unknown): DraftCard[] {
  if (!refusalOf(error)) throw error;
  return [];
}

/** A card that is too big, as a text to refine. */
export const textOfCard = ({ title, body, doneWhen }: Card): string =>
  [`# ${title}`, body, doneWhen.length > 0 && ['Done when:', ...doneWhen].join('\n- ')]
    .filter(Boolean)
    .join('\n\n');
