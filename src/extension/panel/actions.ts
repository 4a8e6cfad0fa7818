import type { CardAction, Situation } from '../../app/actions/action';
import { ACTIONS, buttonLabel, offeredFor } from '../../app/actions/table';
import { type Action, PROJECT_COMMANDS } from '../../protocol/commands';

const shown = (actions: CardAction[], { card }: Situation): Action[] =>
  actions.flatMap((each) => (each.sidebarOnly ? [] : { command: each.name, label: buttonLabel(each, card) }));

/** What moves a card on, the best first. */
export const actionsOf = (situation: Situation): Action[] => shown(offeredFor(situation).buttons, situation);

export const moreActionsOf = (situation: Situation): Action[] =>
  shown(offeredFor(situation).others, situation);

export const panelMayRun = (command: string): boolean =>
  PROJECT_COMMANDS.includes(command) || ACTIONS.some(({ name }) => name === command);
