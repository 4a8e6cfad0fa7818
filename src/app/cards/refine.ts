import type { Card } from '../../core/board/card';
import type { Draft, DraftCard } from '../../core/plan/draft';
import { withoutCodes } from '../../core/plan/outline/terminal';
import { PlannerForm } from '../../core/plan/planner/answer';
import { plannerPrompt, type PromptOptions } from '../../core/plan/planner/prompt';
import { refine } from '../../core/plan/refine';
import { refusalOf } from '../../core/refusal';
import type { LimitChoices } from '../../core/run/limits';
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
  choices: LimitChoices,
  progress: Progress,
  { split = (text) => draftPlan(project, text, true), ...options }: RefineOptions = {},
): Promise<Draft> {
  const text = withoutCodes(pasted);
  const prompt = plannerPrompt(text, (await loadConfig(project.root)).invariants, options);
  const steps = await split(text).then(({ cards }) => cards, noSteps);
  let planner = choices.agent;
  const ask = async (brief: string): Promise<string> => {
    const { answer, agent } = await askPlanner(
      project,
      () => ({ brief, form: PlannerForm }),
      choices,
      progress,
    );
    planner = agent;
    return answer;
  };
  const draft = await refine(ask, prompt, { text, steps, suggest: await suggesterFor(project) });
  return { ...draft, planner };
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
