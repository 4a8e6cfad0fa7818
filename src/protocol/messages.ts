import * as z from 'zod';
import { DraftEdit } from '../core/plan/edit';
import { BoardView, Choices } from './board';
import { CardDetail, CardEdit, LongText } from './card';
import { PanelCommand } from './commands';
import { Pending, PlannerAnswer, PlannerState, Preview, SaveAs } from './preview';
import { CitedLine, ReviewView } from './review';

export const Tab = z.enum(['route', 'graph', 'agents', 'review', 'plan']);
export type Tab = z.infer<typeof Tab>;

const id = z.string();

export const ToHost = z.discriminatedUnion('type', [
  /** The page's first message, with what it remembers from before a reload. Nothing is sent to it earlier. */
  z.object({ type: z.literal('ready'), selected: id.optional(), pending: Pending.optional() }),
  /** Unsaved work, to be handed to the next page if this one is closed. Only the page reads it. */
  z.object({ type: z.literal('keep'), key: z.string(), value: z.unknown().optional() }),
  z.object({ type: z.literal('run'), command: PanelCommand, id: id.optional(), plan: z.string().optional() }),
  z.object({ type: z.literal('select'), id: id.optional() }),
  z.object({ type: z.literal('edit'), id, changes: CardEdit }),
  z.object({ type: z.literal('answer'), id, text: z.string() }),
  z.object({ type: z.literal('link'), id, after: id, linked: z.boolean() }),
  z.object({ type: z.literal('read'), longText: LongText }),
  /** The gist of an unread result has come into view. */
  z.object({ type: z.literal('inView'), runId: id }),
  /** The review is sent only while its tab is shown. */
  z.object({ type: z.literal('reviewShown'), shown: z.boolean() }),
  z.object({ type: z.literal('openLine'), cited: CitedLine }),
  z.object({ type: z.literal('split'), text: z.string() }),
  z.object({ type: z.literal('editDraft'), edit: DraftEdit }),
  /** Without a text, the previewed plan is refined. */
  z.object({ type: z.literal('refine'), text: z.string().optional() }),
  z.object({ type: z.literal('answerPlanner'), answer: PlannerAnswer }),
  /** The page's reply to `planned`. `typing` says that a title is half typed. */
  z.object({ type: z.literal('takeIfUntouched'), typing: z.boolean() }),
  z.object({ type: z.literal('chooseLevel'), level: z.number() }),
  z.object({ type: z.literal('savePlan'), asNew: z.boolean() }),
  z.object({ type: z.literal('discardPlan') }),
  z.object({ type: z.literal('previewAs'), as: SaveAs }),
  z.object({ type: z.literal('editText') }),
  z.object({ type: z.literal('undoPreview') }),
  z.object({ type: z.literal('redoPreview') }),
]);
export type ToHost = z.infer<typeof ToHost>;

const Bundle = z.record(
  z.string(),
  z.union([z.string(), z.object({ message: z.string(), comment: z.array(z.string()) })]),
);

export const ToPanel = z.discriminatedUnion('type', [
  z.object({ type: z.literal('setup'), root: z.string(), bundle: Bundle.optional() }),
  z.object({ type: z.literal('show'), tab: Tab.optional(), id: id.optional() }),
  z.object({ type: z.literal('board'), board: BoardView }),
  z.object({ type: z.literal('review'), review: ReviewView }),
  z.object({ type: z.literal('choices'), choices: Choices }),
  /** What each live run is doing, by run id. Apart from the board, so that output redraws nothing else. */
  z.object({ type: z.literal('activity'), activity: z.record(z.string(), z.string()) }),
  z.object({ type: z.literal('card'), card: CardDetail.optional() }),
  z.object({ type: z.literal('edited'), id, changes: CardEdit }),
  z.object({ type: z.literal('longText'), longText: LongText, text: z.string() }),
  z.object({ type: z.literal('preview'), preview: Preview.optional() }),
  /** A text that gave no cards, handed back to be edited or refined. */
  z.object({ type: z.literal('unsplit'), text: z.string() }),
  z.object({ type: z.literal('previewHistory'), canUndo: z.boolean(), canRedo: z.boolean() }),
  z.object({ type: z.literal('planner'), planner: PlannerState.optional() }),
  /** The planner has finished. Only the page knows whether the person is in the middle of an edit. */
  z.object({ type: z.literal('planned') }),
  /** The number of cards that Undo would take back. */
  z.object({ type: z.literal('undoable'), cards: z.number().optional() }),
  z.object({ type: z.literal('refused'), message: z.string(), loop: z.array(id).optional() }),
]);
export type ToPanel = z.infer<typeof ToPanel>;
