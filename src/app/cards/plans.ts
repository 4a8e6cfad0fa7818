import { randomUUID } from 'node:crypto';
import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { Board } from '../../core/board/board';
import { asPlanned } from '../../core/board/card';
import { PERSON } from '../../core/board/journal';
import { saveParts } from '../../core/board/parts';
import { cardsOfPlan, dropUnusedPlans, type SavedPlan, savePlan, undoPlan } from '../../core/board/plans';
import type { Draft } from '../../core/plan/draft';
import { isRevisionOf, matchRevision } from '../../core/plan/revise';
import { readIfPresent } from '../../store/read';
import { change } from '../change';
import type { Project } from '../project';
import { suggesterFor } from './cards';

export const planFile = (project: Project, planId: string): string =>
  join(project.store.folder, 'plans', `${planId}.md`);

/** Splits a plan, offline, and saves nothing. */
export async function draftPlan(
  project: Project,
  text: string,
  keepSteps = false,
  level?: number,
): Promise<Draft> {
  const { splitPlan } = await import('../../core/plan/split');
  return splitPlan(text, { keepSteps, level, suggest: await suggesterFor(project) });
}

export type Revision = ReturnType<typeof matchRevision> & { planId: string };

/** Finds the saved plan that a draft revises, if there is one, and says how the two differ. */
export function revisionOf(board: Board, draft: Draft): Revision | undefined {
  for (const { id } of board.plans.toReversed()) {
    const earlier = cardsOfPlan(board, id).map((card) => ({ ...card, ...asPlanned(card) }));
    if (earlier.length === 0 || !isRevisionOf(draft, earlier)) continue;
    const revision = matchRevision(draft, earlier);
    const open = new Set(earlier.filter(({ status }) => status === 'open').map((card) => card.id));
    return { ...revision, removed: revision.removed.filter((removed) => open.has(removed)), planId: id };
  }
  return undefined;
}

/** A match is doubtful when much has changed, because an unrelated plan with similar steps can match too. */
export function isDoubtful(board: Board, draft: Draft, { planId, matches, removed }: Revision): boolean {
  const now = draft.title.toLowerCase();
  const then = board.plans.find(({ id }) => id === planId)?.title.toLowerCase() ?? '';
  const changing = (...fields: string[]): number =>
    matches.filter(({ changed }) => changed.some((field) => fields.includes(field))).length;
  return now.includes(then) || then.includes(now)
    ? changing('title') > matches.length / 2
    : changing('title', 'body') + removed.length > matches.length / 2;
}

export interface SavedDraft extends SavedPlan {
  earlierText?: string;
}

/** Saves all of a draft's cards, as a revision of an earlier plan unless `asNew`, or as the parts of a card. */
export async function saveDraft(
  project: Project,
  draft: Draft,
  options: { asNew?: boolean; replaces?: string; who?: string; unapproved?: boolean } = {},
): Promise<SavedDraft> {
  const newId = randomUUID().slice(0, 8);
  const saved = await change(project, options.who ?? PERSON, (board, act) => {
    dropUnusedPlans(board);
    if (options.replaces) return saveParts(board, draft, newId, options.replaces, act);
    const revision = options.asNew ? undefined : revisionOf(board, draft);
    const kept = new Map(revision?.matches.map(({ key, id }) => [key, id]));
    const result = savePlan(board, draft, revision?.planId ?? newId, kept, act);
    if (options.unapproved)
      for (const card of result.cards) card.unapproved ||= result.added.includes(card.id);
    return result;
  });
  const file = planFile(project, saved.planId);
  const earlierText = await readIfPresent(file);
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, draft.text);
  await sweepPlanFiles(project, dirname(file)).catch(() => undefined);
  return { ...saved, earlierText };
}

async function sweepPlanFiles(project: Project, folder: string): Promise<void> {
  // The files are listed before the board is read, so that a plan saved in between is not deleted as unused.
  const names = await readdir(folder);
  const kept = new Set((await project.store.read()).plans.map(({ id }) => basename(planFile(project, id))));
  for (const name of names) if (!kept.has(name)) await rm(join(folder, name), { force: true });
}

export async function undoDraft(project: Project, saved: SavedDraft): Promise<void> {
  await change(project, PERSON, (board, act) => undoPlan(board, saved, act));
  if (saved.earlierText !== undefined) await writeFile(planFile(project, saved.planId), saved.earlierText);
}
