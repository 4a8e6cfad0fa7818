import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import * as z from 'zod';
import { earlierCardsOf } from '../../app/cards/earlier-cards';
import {
  draftPlan,
  planFile,
  previewDraft,
  type SavedDraft,
  saveDraft,
  undoDraft,
} from '../../app/cards/plans';
import { refineText } from '../../app/cards/refine';
import type { Project } from '../../app/project';
import { readText } from '../../app/read-text';
import { replaceFile } from '../../app/replace-file';
import { wordRefusal } from '../../app/wording/refusal';
import { wordLogEntry } from '../../app/wording/terminal';
import { Draft } from '../../core/plan/draft';
import { type DraftEdit, editDraft } from '../../core/plan/edit';
import { clip } from '../../core/plan/limits';
import { refusalOf } from '../../core/refusal';
import type { LimitChoices } from '../../core/run/limits';
import type { ToPanel } from '../../protocol/messages';
import { Pending, SaveAs } from '../../protocol/preview';
import { previewOf, withCardNumbers } from './preview-view';

/** What every task of the worker is given. */
export interface Job {
  project: Project;
  /** The folder of unsaved drafts. The host knows a draft only by its file's name, so that it copies nothing large. */
  drafts: string;
  signal: AbortSignal;
  onActivity: (activity: string) => void;
}

/** `unmerged` is the draft before it met a saved plan. `as` is set once it is settled whether it revises that plan. */
const Stored = Pending.extend({ unmerged: Draft.optional(), as: SaveAs.optional() });
type Stored = z.infer<typeof Stored>;

/** `undo` is what taking the save back needs, as bytes that only the worker reads. */
export interface SavedPreview {
  cards: number;
  added: string[];
  undo: Uint8Array;
}

const read = async ({ drafts }: Job, file: string): Promise<Stored> =>
  Stored.parse(JSON.parse(await readFile(join(drafts, file), 'utf8')));

async function write({ drafts }: Job, stored: Stored, file = `${randomUUID()}.json`): Promise<string> {
  await mkdir(drafts, { recursive: true });
  await replaceFile(join(drafts, file), JSON.stringify(stored));
  return file;
}

/** A doubtful revision is shown as new cards until the person says otherwise. */
async function merged({ project }: Job, unmerged: Draft, as?: SaveAs): Promise<Stored> {
  // A board that cannot be read does not prevent a preview. Saving reports it.
  if (!(await project.store.read().catch(() => undefined))) return { draft: unmerged };
  const draft = await previewDraft(project, unmerged, as === 'new' ? undefined : as);
  const { revision } = draft;
  if (!revision) return draft.resembles ? { draft, unmerged, as } : { draft, as };
  if (as === 'revision' || (!as && !revision.doubtful)) return { draft, unmerged, as: 'revision' };
  const resembles = { planId: revision.planId, title: revision.title, ids: [] };
  return { draft: { ...(await previewDraft(project, unmerged, 'new')), resembles }, unmerged, as };
}

async function isSaved({ project }: Job, { text }: Draft): Promise<boolean> {
  const board = await project.store.read().catch(() => undefined);
  const used = new Set(board?.cards.map(({ origin }) => origin.kind === 'plan' && origin.id));
  for (const { id } of board?.plans ?? [])
    if (used.has(id) && (await readText(planFile(project, id)))?.trim() === text.trim()) return true;
  return false;
}

/** Each task that makes a draft answers with the name of its file. */
export const planTasks = {
  keep: (job: Job, pending: Pending): Promise<string> => write(job, pending),

  async split(job: Job, text: string): Promise<{ file: string; isSaved: boolean }> {
    const draft = await draftPlan(job.project, text);
    return { file: await write(job, await merged(job, draft)), isSaved: await isSaved(job, draft) };
  },

  async level(job: Job, file: string, level: number): Promise<string> {
    const { draft, as } = await read(job, file);
    return write(job, await merged(job, await draftPlan(job.project, draft.text, false, level), as));
  },

  async saveAs(job: Job, file: string, as: SaveAs): Promise<string> {
    const { draft, unmerged = draft } = await read(job, file);
    return write(job, await merged(job, unmerged, as));
  },

  /** Merges an unedited draft with the board again, in place. */
  async follow(job: Job, file: string): Promise<void> {
    const { unmerged, as } = await read(job, file);
    if (unmerged) await write(job, await merged(job, unmerged, as), file);
  },

  async edit(
    job: Job,
    file: string,
    edit: DraftEdit,
  ): Promise<{ file: string } | { refused: { message: string; loop?: string[] } }> {
    const stored = await read(job, file);
    try {
      return { file: await write(job, { ...stored, draft: editDraft(stored.draft, edit) }) };
    } catch (error) {
      const refusal = refusalOf(error);
      if (!refusal) throw error;
      const message = wordRefusal(withCardNumbers(refusal, stored.draft));
      return { refused: { message, loop: refusal.kind === 'cycle' ? refusal.loop : undefined } };
    }
  },

  /** The result meets the board only in `take`, because the person may save before they look at it. */
  async refine(
    job: Job,
    from: string | { text: string; replaces?: string },
    choices: LimitChoices,
  ): Promise<{ file: string; cards: number }> {
    const { project, signal, onActivity } = job;
    const shown = typeof from === 'string' ? await read(job, from) : undefined;
    const { text = '', replaces } = typeof from === 'string' ? { ...shown, text: shown?.draft.text } : from;
    const draft = await refineText(
      project,
      text,
      choices,
      {
        signal,
        onLimit: onActivity,
        onEvent: (event) => event.type === 'tool' && onActivity(clip(wordLogEntry(event)?.text ?? '', 200)),
      },
      { earlier: await earlierCardsOf(project, shown?.draft) },
    );
    const levels = shown?.draft.levels;
    const file = await write(job, { draft: { ...draft, levels, level: undefined }, replaces, as: shown?.as });
    return { file, cards: draft.cards.length };
  },

  async take(job: Job, planned: string): Promise<string> {
    const stored = await read(job, planned);
    if (stored.replaces) return write(job, stored);
    // A revision with an unchanged text changes nothing, so it would hide what the planner found.
    const as = stored.as ?? ((await isSaved(job, stored.draft)) ? 'new' : undefined);
    return write(job, await merged(job, stored.draft, as));
  },

  /** The message for the page, ready to post. There is none if another window has saved the draft. */
  async view(job: Job, file: string): Promise<{ bytes: Uint8Array; digest: string } | undefined> {
    const stored = await read(job, file).catch(() => undefined);
    if (!stored) return undefined;
    const message: ToPanel = { type: 'preview', preview: previewOf(stored) };
    const bytes = new TextEncoder().encode(JSON.stringify(message));
    return { bytes, digest: createHash('sha256').update(bytes).digest('hex') };
  },

  async save(job: Job, file: string, asNew: boolean): Promise<SavedPreview> {
    const { draft, replaces } = await read(job, file);
    const saved = await saveDraft(job.project, draft, { asNew: asNew || !draft.revision, replaces });
    return { cards: saved.cards.length, added: saved.added, undo: serialize(saved) };
  },

  undoSave: ({ project }: Job, undo: Uint8Array, force: boolean): Promise<void> =>
    undoDraft(project, deserialize(undo) as SavedDraft, { force }),
};
export type PlanTasks = typeof planTasks;
