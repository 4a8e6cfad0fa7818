import { signal } from '@preact/signals';
import * as z from 'zod';
import type { BoardView, CardRow, Choices } from '../src/protocol/board';
import type { CardDetail, LongText } from '../src/protocol/card';
import type { PanelCommand } from '../src/protocol/commands';
import { Tab, type ToHost } from '../src/protocol/messages';
import { Pending, type PlannerState, type Preview } from '../src/protocol/preview';
import type { ReviewView } from '../src/protocol/review';
import { post, remembered, unsaved } from './host';

const optionalText = z.string().optional();

export const root = remembered('root', z.string(), '');
export const tab = remembered('tab', Tab, 'route');
export const selected = remembered('selected', optionalText, undefined);
export const pasted = unsaved('pasted', z.string(), '');
export const selectedKey = remembered('selectedKey', optionalText, undefined);
export const typedTitles = unsaved('typedTitles', z.record(z.string(), z.string()), {});
export const typedAnswers = unsaved('typedAnswers', z.record(z.string(), z.string()), {});

/** Unsaved text by card and field, with the value that the field had when typing began. */
const Typed = z.partialRecord(
  z.enum(['title', 'body', 'doneWhen']),
  z.object({ text: z.string(), base: z.string() }),
);
export type Typed = z.infer<typeof Typed>;
export const typed = unsaved('typed', z.record(z.string(), Typed), {});

// The extension keeps the preview. One that an earlier release left with the page is handed over in `ready`.
const left = unsaved('preview', Pending.optional(), undefined);
export const preview = signal<Preview | undefined>(
  left.value && { ...left.value, notes: [], archived: [], clashes: [] },
);
left.value = undefined;

export interface Board extends BoardView {
  byId: Map<string, CardRow>;
}

export const board = signal<Board | undefined>(undefined);
export const review = signal<ReviewView | undefined>(undefined);
export const choices = signal<Choices>({ workflows: [], agents: [] });
export const workflowName = (name: string): string => choices.value.workflowNames?.[name] ?? name;
export const activity = signal<Record<string, string>>({});
export const detail = signal<CardDetail | undefined>(undefined);
export const longTexts = signal<Record<string, string>>({});
export const planner = signal<PlannerState | undefined>(undefined);
export const previewHistory = signal({ canUndo: false, canRedo: false });
/** The planner's cards are on their way, so a click on the old ones must not reach them. */
export const replacing = signal(false);
export const undoable = signal<number | undefined>(undefined);
export const refusal = signal<{ message: string; loop?: string[] } | undefined>(undefined);

export const longTextKey = ({ kind, id, runId }: LongText): string => [kind, id, runId].join(' ');

/** The person's next act dismisses the last refusal. */
export function act(message: ToHost): void {
  refusal.value = undefined;
  post(message);
}

export const run = (command: PanelCommand, id?: string): void => act({ type: 'run', command, id });

export function select(id: string | undefined): void {
  selected.value = id;
  act({ type: 'select', id });
}
