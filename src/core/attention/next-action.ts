import type { Card } from '../board/card';

export type NextAction =
  | 'answer'
  | 'review'
  | 'apply-proposal'
  | 'rerun-as-research'
  | 'allow-command'
  | 'open-report'
  | 'retry'
  | 'take-over';

/** The one best thing to do with a card that needs attention. */
export function nextAction(card: Card): NextAction {
  const run = card.runs.at(-1);
  if (card.proposal) return 'apply-proposal';
  switch (run?.outcome) {
    case 'question':
      return 'answer';
    case 'review':
      return run.cause?.kind === 'no-verdict' ? 'retry' : 'review';
    case 'never_looked':
      return 'rerun-as-research';
    case 'no_means':
      // Another workflow would lack the same thing.
      return run.cause?.kind === 'denied' ? 'allow-command' : 'retry';
    case 'report_only':
    case 'premise_broken':
      return 'open-report';
    case 'cap_reached':
      if (run.cause?.kind === 'unmet') return 'review';
      return run.denied?.length ? 'allow-command' : 'take-over';
    default:
      return 'retry';
  }
}
