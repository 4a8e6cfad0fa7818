import type { Board } from '../../core/board/board';
import { type Card, workflowOf } from '../../core/board/card';
import type { Limit, RunChoices } from '../../core/run/autopilot';
import { entryFor, type RunStart } from '../../core/run/lifecycle';
import { firstFree, isLimit, standInsOf, waitsOf } from '../../core/run/limits';
import { startsAgents } from '../../core/run/run';
import type { Workflow } from '../../core/workflow/workflow';
import { runStartFor } from './launch';

// What limits do to the cards that autopilot starts.

/** The agent that would have the card's next session, or else the limit that the card waits for. */
function nextAgent(
  card: Card,
  workflows: readonly Workflow[],
  choices: RunChoices,
  waits: Limit[],
): string | Limit {
  const workflow = workflows.find(({ name }) => name === workflowOf(card));
  const { cause } = card.runs.at(-1) ?? {};
  if (workflow?.edits && entryFor(card) === 'resumed' && isLimit(cause) && cause.agent)
    return firstFree(waits, cause.agent, standInsOf(choices));
  // An agent that was chosen for this card is not replaced.
  const own = card.agent ?? workflow?.agent;
  return firstFree(waits, own ?? choices.agent, own ? [] : standInsOf(choices));
}

/** Those of these ready cards that wait for a limit, by id. */
export function heldByLimits(
  board: Board,
  workflows: readonly Workflow[],
  cards: readonly Card[],
  now: number,
): Map<string, Limit> {
  const waits = waitsOf(board, now);
  const choices = board.autopilot?.choices;
  if (!choices || waits.length === 0) return new Map();
  return new Map(
    cards.flatMap((card) => {
      const next = nextAgent(card, workflows, choices, waits);
      return typeof next === 'string' ? [] : [[card.id, next] as const];
    }),
  );
}

/** How autopilot starts a card that no limit holds. */
export function autoStartFor(
  card: Card,
  workflows: readonly Workflow[],
  choices: RunChoices,
  waits: Limit[],
): RunStart {
  const usual = { ...runStartFor(card, workflows, choices), auto: true };
  const last = card.runs.at(-1);
  // Only the review is missing. The work stays its author's, and so gets the review that it was due.
  if (usual.mode === 'resumed' && last && isLimit(last.cause))
    return startsAgents(last)
      ? { ...usual, agent: last.agent, model: last.model, insteadOf: last.insteadOf }
      : usual;
  const agent = nextAgent(card, workflows, choices, waits);
  if (typeof agent !== 'string' || agent === usual.agent) return usual;
  const standIn = runStartFor({ ...card, agent }, workflows, choices);
  return { ...standIn, auto: true, model: undefined, insteadOf: usual.agent };
}
