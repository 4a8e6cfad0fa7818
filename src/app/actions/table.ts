import { nextAction } from '../../core/attention/next-action';
import type { Card } from '../../core/board/card';
import { type CardAction, SECTIONS, type Situation } from './action';
import * as declared from './cards';

const rankOf = ({ place: [section, position] }: CardAction): number =>
  SECTIONS.indexOf(section) * 100 + position;

/** Everything that can be done with a card, in the order of its menu. */
export const ACTIONS: readonly CardAction[] = Object.values(declared).sort((a, b) => rankOf(a) - rankOf(b));

/** The one best thing to do with a card that waits for the person. */
export function nextStep(card: Card): CardAction {
  const next = nextAction(card);
  return ACTIONS.find((each) => each.next === next) ?? declared.retry;
}

export interface Offered {
  /** What moves the card on, the best first. */
  buttons: CardAction[];
  others: CardAction[];
}

export function offeredFor(situation: Situation): Offered {
  const applying = ACTIONS.filter((each) => each.applies(situation));
  const best = situation.group === 'attention' ? [nextStep(situation.card)] : [];
  const buttons = [...new Set([...best, ...applying.filter((each) => each.prominent?.(situation))])];
  return { buttons, others: applying.filter((each) => !buttons.includes(each)) };
}

/** The label without the ellipsis by which a menu says that a question follows. */
export const plainLabel = (action: Pick<CardAction, 'label'>): string =>
  action.label().replace(/(…|\.{3})$/, '');

export const buttonLabel = (action: CardAction, card: Card): string =>
  action.buttonLabel?.(card) ?? plainLabel(action);

/** A command that sends the card again names the engine of its last run. */
export function commandLine({ typed, verb }: CardAction, card: Card): string | undefined {
  const line = (typed ?? (verb && `${verb.name} ID`))?.replace('ID', card.id);
  const engine = /^(run|retry) /.test(line ?? '') && card.runs.at(-1)?.engine;
  return line && `junro ${line}${engine ? ` --on ${engine}` : ''}`;
}

/** For scripts and chats: what the person can do with a card, and the command where a terminal has one. */
export function actionsView(situation: Situation): { name: string; command?: string }[] {
  const { buttons, others } = offeredFor(situation);
  return [...buttons, ...others].map((each) => ({
    name: each.name,
    command: commandLine(each, situation.card),
  }));
}
