import { type Board, cardOf } from '../../core/board/board';
import type { Card } from '../../core/board/card';
import { addCards, type CardChanges, editCard, type NewCard, rankCards } from '../../core/board/edits';
import { type Act, PERSON } from '../../core/board/journal';
import { applyVerb, type Verb } from '../../core/board/verbs';
import type { Suggest } from '../../core/plan/cards/card';
import { findWorkflow } from '../../core/workflow/find';
import { change } from '../change';
import type { Workflow } from '../../core/workflow/workflow';
import type { Project } from '../project';

export type CardInput = Omit<NewCard, 'workflow' | 'origin'> & Partial<Pick<NewCard, 'workflow' | 'origin'>>;

/** Loaded on demand: most commands that change the board never look at a workflow. */
export async function workflowRules(
  project: Project,
): Promise<{ workflows: Workflow[]; suggest: Suggest; known: (name: string) => string }> {
  const [{ loadWorkflows }, { suggestWorkflow }] = await Promise.all([
    import('../config/workflows'),
    import('../../core/workflow/suggest'),
  ]);
  const workflows = await loadWorkflows(project.root);
  return {
    workflows,
    suggest: (title, body) => suggestWorkflow(title, body, workflows),
    known: (name) => findWorkflow(workflows, name).name,
  };
}

export const suggesterFor = async (project: Project): Promise<Suggest> =>
  (await workflowRules(project)).suggest;

/** One transaction. A card given no workflow gets the suggested one. */
export async function createCards(project: Project, inputs: CardInput[], who = PERSON): Promise<Card[]> {
  const { suggest, known } = await workflowRules(project);
  const news = inputs.map((input): NewCard => {
    const card = { ...input, origin: input.origin ?? { kind: 'person' as const } };
    if (input.workflow) return { ...card, workflow: known(input.workflow) };
    const { workflow, reason } = suggest(input.title, input.body ?? '');
    return { ...card, workflow, workflowReason: reason };
  });
  return change(project, who, (board, act) => addCards(board, news, act));
}

/** A workflow that was only suggested follows the text; one that the person chose never does. */
export async function updateCard(
  project: Project,
  id: string,
  changes: CardChanges,
  who = PERSON,
): Promise<Card> {
  const { suggest, known } = await workflowRules(project);
  return change(project, who, (board: Board, act: Act) => {
    const { title, body, workflowReason, status } = cardOf(board, id);
    const reworded = (changes.title ?? title) !== title || (changes.body ?? body) !== body;
    if (changes.workflow) return editCard(board, id, { ...changes, workflow: known(changes.workflow) }, act);
    if (!reworded || !workflowReason || status !== 'open') return editCard(board, id, changes, act);
    const { workflow, reason } = suggest(changes.title ?? title, changes.body ?? body);
    return editCard(board, id, { ...changes, workflow, workflowReason: reason }, act);
  });
}

/** Adds or removes one prerequisite, whatever has become of the others meanwhile. */
export function linkCards(
  project: Project,
  id: string,
  prerequisite: string,
  linked: boolean,
): Promise<Card> {
  return change(project, PERSON, (board, act) => {
    const { after, inferred } = cardOf(board, id);
    const without = (ids: string[]): string[] => ids.filter((each) => each !== prerequisite);
    const changes = {
      after: linked ? [...after, prerequisite] : without(after),
      inferred: without(inferred),
    };
    return editCard(board, id, changes, act);
  });
}

/** Pause, resume, approve, done, archive, reopen or delete: all of the cards, or none. */
export function actOnCards(project: Project, verb: Verb, ids: string[], who = PERSON): Promise<Card[]> {
  return change(project, who, (board, act) => applyVerb(board, verb, ids, act));
}

export function moveCards(project: Project, ids: string[], beforeId?: string, who = PERSON): Promise<Card[]> {
  return change(project, who, (board, act) => rankCards(board, ids, beforeId, act));
}
