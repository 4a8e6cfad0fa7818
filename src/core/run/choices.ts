import type { Board } from '../board/board';
import { DEFAULTS, type RunChoices } from './autopilot';
import { startsAgents } from './run';

/** For a caller with no settings of its own: what the autopilot is using, or else the agent that ran last. */
export function usualChoices({ autopilot, cards }: Board, wanted?: string): RunChoices {
  const last = cards
    .flatMap(({ runs }) => runs.filter(startsAgents))
    .sort((a, b) => b.startedAt - a.startedAt)[0];
  const usual = (autopilot?.on || !last ? autopilot?.choices : last) ?? {
    agent: DEFAULTS.agent,
    model: undefined,
  };
  const agent = wanted ?? usual.agent;
  return {
    agent,
    model: agent === usual.agent ? usual.model : undefined,
    // An engine's slots say nothing of what this machine can take.
    parallel: autopilot && !autopilot.choices.engine ? autopilot.choices.parallel : DEFAULTS.parallel,
  };
}
