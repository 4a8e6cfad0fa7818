import { randomUUID } from 'node:crypto';
import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { Board } from '../../core/board/board';
import { type Act, PERSON } from '../../core/board/journal';
import { saveParts } from '../../core/board/parts';
import { dropUnusedPlans, type SavedPlan, savePlan } from '../../core/board/plans';
import { undoPlan } from '../../core/board/undo';
import type { Draft, Lines } from '../../core/plan/draft';
import { refusalOf } from '../../core/refusal';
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

/** The draft to show for a text's cards: merged with the saved plan that it revises, if there is one. */
export async function previewDraft(project: Project, draft: Draft, as?: 'new' | 'revision'): Promise<Draft> {
  if (as === 'new') return draft;
  const board = await project.store.read();
  return (await reviserFor(project, board, as === 'revision'))(board, draft);
}

async function reviserFor(
  project: Project,
  { plans }: Board,
  insist = false,
): Promise<(board: Board, draft: Draft) => Draft> {
  if (plans.length === 0) return (_, draft) => draft;
  const [{ reviseDraft }, { splitPlan }] = await Promise.all([
    import('../../core/plan/revise'),
    import('../../core/plan/split'),
  ]);
  const texts = new Map<string, string | undefined>();
  for (const { id } of plans) texts.set(id, await readIfPresent(planFile(project, id)));
  const suggest = await suggesterFor(project);
  function stepsIn(text: string): Lines[] {
    try {
      return splitPlan(text, { keepSteps: true, suggest }).cards.map(({ lines }) => lines);
    } catch (error) {
      // An agent may have made cards of a text in which the offline split finds none.
      if (refusalOf(error)) return [];
      throw error;
    }
  }
  return (board, draft) => reviseDraft(board, draft, { texts, stepsIn, insist });
}

export interface SavedDraft extends SavedPlan {
  earlierText?: string;
  /** After a dry run, the board as it would be. */
  board?: Board;
}

export interface SaveOptions {
  asNew?: boolean;
  replaces?: string;
  who?: string;
  unapproved?: boolean;
  dryRun?: boolean;
}

/** Saves a previewed draft as it is shown. Any other is first merged with the plan that it revises, unless `asNew`. */
export async function saveDraft(
  project: Project,
  draft: Draft,
  options: SaveOptions = {},
): Promise<SavedDraft> {
  const { asNew, replaces, who = PERSON } = options;
  const newId = randomUUID().slice(0, 8);
  const revise =
    asNew || replaces || draft.revision ? undefined : await reviserFor(project, await project.store.read());
  function save(board: Board, act: Act): SavedPlan {
    dropUnusedPlans(board);
    if (replaces) return saveParts(board, draft, newId, replaces, act);
    const result = savePlan(board, asNew ? asNewPlan(draft) : (revise?.(board, draft) ?? draft), newId, act);
    const added = new Set(options.unapproved ? result.added : []);
    for (const card of [...result.cards, ...result.after.cards])
      if (added.has(card.id)) card.unapproved = true;
    return result;
  }
  if (options.dryRun) {
    const board = structuredClone(await project.store.read());
    return { ...save(board, { who, at: Date.now(), folder: project.folder }), board };
  }
  const saved = await change(project, who, save);
  const file = planFile(project, saved.planId);
  const earlierText = await readIfPresent(file);
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, draft.text);
  await sweepPlanFiles(project, dirname(file)).catch(() => undefined);
  return { ...saved, earlierText };
}

const asNewPlan = (draft: Draft): Draft => ({
  ...draft,
  revision: undefined,
  cards: draft.cards.map((card) => ({ ...card, saved: undefined, takesOver: undefined })),
});

async function sweepPlanFiles(project: Project, folder: string): Promise<void> {
  // The files are listed before the board is read, so that a plan saved in between is not deleted as unused.
  const names = await readdir(folder);
  const kept = new Set((await project.store.read()).plans.map(({ id }) => basename(planFile(project, id))));
  for (const name of names) if (!kept.has(name)) await rm(join(folder, name), { force: true });
}

/** Refuses if later changes depend on the save, so that the person can be asked. `force` is their yes. */
export async function undoDraft(project: Project, saved: SavedDraft, { force = false } = {}): Promise<void> {
  await change(project, PERSON, (board, act) => undoPlan(board, saved, act, force));
  if (saved.earlierText !== undefined) await writeFile(planFile(project, saved.planId), saved.earlierText);
}
