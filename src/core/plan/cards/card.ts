import type { Suggestion } from '../../workflow/workflow';
import type { DraftCard, DraftStep } from '../draft';
import { flagsOf } from './flags';

export type Suggest = (title: string, body: string) => Suggestion;

/** Builds the card for one position in the draft, with its workflow and flags but no links yet. */
export function draftCard(place: number, work: DraftStep, steps: DraftStep[], suggest: Suggest): DraftCard {
  const { workflow, reason } = suggest(work.title, work.body);
  return {
    ...work,
    key: String(place + 1),
    links: [],
    steps,
    flags: flagsOf(work, steps),
    workflow,
    workflowReason: reason,
  };
}
