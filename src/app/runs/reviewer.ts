import { reviewsItself } from '../../agents/registry';
import type { RunChoices } from '../../core/run/autopilot';
import type { Run } from '../../core/run/run';
import type { Config } from '../config/config';

export type Reviewer = Pick<RunChoices, 'agent' | 'model'>;

/** Who reviews a run's work before it lands, if anyone. */
export function reviewerOf(
  { reviewer, reviewerModel, agents }: Config,
  run: Pick<Run, 'agent' | 'model' | 'mode' | 'edits' | 'handBack' | 'insteadOf'>,
): Reviewer | undefined {
  if (reviewer === false || !run.edits || run.mode === 'accepted') return undefined;
  // A client gives itself a name, which says nothing of what is installed here.
  const byClient = run.mode === 'claimed' || run.handBack?.mode === 'claimed';
  const agent = reviewer ?? (!byClient && reviewsItself(run.agent, agents) ? run.agent : undefined);
  // With no reviewer named, `reviewerModel` is a model of the usual agent, and means nothing to a fallback.
  const model = reviewer || !run.insteadOf ? reviewerModel : undefined;
  return agent ? { agent, model: model ?? (agent === run.agent ? run.model : undefined) } : undefined;
}
