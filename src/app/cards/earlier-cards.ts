import { asPlanned } from '../../core/board/card';
import { cardsOfPlan } from '../../core/board/plans';
import type { Draft } from '../../core/plan/draft';
import type { EarlierCard } from '../../core/plan/planner/prompt';
import type { Project } from '../project';

/** The cards of the plan that a previewed draft revises, so that a planner can keep to their wording. */
export async function earlierCardsOf(project: Project, draft: Draft | undefined): Promise<EarlierCard[]> {
  if (!draft?.revision || draft.revision.doubtful) return [];
  return cardsOfPlan(await project.store.read(), draft.revision.planId)
    .filter(({ status }) => status !== 'archived')
    .map((card) => ({ id: card.id, title: asPlanned(card).title, text: asPlanned(card).body }));
}
