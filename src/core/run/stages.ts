import type { Cause, Outcome, Run, RunEnd, Stage } from './run';

// A run is this state machine. docs/architecture.md has its diagram.

interface SetbackRule {
  /** The stages that may send the work back to its author for this reason. */
  from: Stage[];
  /** Whether the author gets another attempt. `times` counts the returns for this reason, including this one. */
  allows: (run: Position, times: number) => boolean;
  /** The run ends with this outcome when no attempt is left. */
  otherwise: Outcome;
}

const REVIEW_ROUNDS = 3;
const hasAttempts = ({ attempt, attempts }: Position): boolean => attempt < attempts;

/** Lists every reason for which work goes back to its author. */
export const SETBACK_RULES = {
  'no-result': { from: ['author'], allows: (_, times) => times < 2, otherwise: 'review' },
  partial: { from: ['author'], allows: hasAttempts, otherwise: 'cap_reached' },
  // The author gets a chance to fix these first. If they remain, the person may still accept the work.
  'left-aside': { from: ['commit'], allows: (_, times) => times < 2, otherwise: 'review' },
  unfit: { from: ['commit'], allows: (_, times) => times < 3, otherwise: 'review' },
  commit: {
    from: ['commit'],
    allows: (run, times) => hasAttempts(run) || times < 2,
    otherwise: 'cap_reached',
  },
  // A conflict is no fault of the card's, so even a workflow of one attempt gets to resolve it.
  conflict: {
    from: ['commit', 'land'],
    allows: (run, times) => hasAttempts(run) || times < 3,
    otherwise: 'cap_reached',
  },
  setup: { from: ['commit', 'check', 'land'], allows: hasAttempts, otherwise: 'cap_reached' },
  checks: { from: ['check', 'land'], allows: hasAttempts, otherwise: 'cap_reached' },
  // A card whose goal is to mend a failing check deserves a few attempts, but not all of them.
  'already-failing': {
    from: ['check'],
    allows: (run) => hasAttempts(run) && run.attempt < 3,
    otherwise: 'review',
  },
  unmet: { from: ['review'], allows: (_, times) => times < REVIEW_ROUNDS, otherwise: 'cap_reached' },
} satisfies Partial<Record<Cause['kind'], SetbackRule>>;

/** A cause that the author may be able to mend. */
export type Setback = Cause & { kind: keyof typeof SETBACK_RULES };

interface Entry {
  stages: Stage[];
  /** A setback is fixed by a fresh agent session, by the person or client who holds the run, or by nobody. */
  fixedBy: 'agent' | 'holder' | 'nobody';
}

const ALL: Stage[] = ['prepare', 'author', 'commit', 'check', 'review', 'land'];

/** Lists the ways in which a run starts. A run that a person or a client holds waits in `author`, with no runner. */
export const ENTRIES = {
  /** Send, Retry and autopilot start here. */
  supervised: { stages: ALL, fixedBy: 'agent' },
  /** Finished work whose review gave no verdict starts here, so that the author's session is not paid for twice. */
  resumed: { stages: ['prepare', 'commit', 'check', 'review', 'land'], fixedBy: 'agent' },
  /** Work that had landed starts here to land again on the person's branch. Its review still holds. */
  carried: { stages: ['prepare', 'commit', 'check', 'land'], fixedBy: 'agent' },
  /** Take Over and `claim_card` start here. */
  opening: { stages: ['prepare'], fixedBy: 'holder' },
  /** Check and Land and `submit_card` start here. The `author` stage only reads the answer that was handed in. */
  submitted: { stages: ALL, fixedBy: 'holder' },
  /** Accept starts here. The person's decision replaces the review. */
  accepted: { stages: ['prepare', 'commit', 'check', 'land'], fixedBy: 'nobody' },
} satisfies Partial<Record<Run['mode'], Entry>>;

export type StageResult = { passed: true } | { back: Setback } | { end: RunEnd };
export const PASSED: StageResult = { passed: true };

export type Position = Pick<Run, 'attempt' | 'attempts' | 'returns'> & {
  entry: keyof typeof ENTRIES;
  stage: Stage;
};

/** A runner either ends the run or hands it back to its holder, perhaps with a setback to fix. */
export type Exit = { end: RunEnd } | { handBack: Setback | undefined };
export type Move = { to: Stage; back?: Setback } | Exit;

/** `repeated` says that the same files have met the same setback before, so another attempt would change nothing. */
export function nextMove(position: Position, result: StageResult, repeated = false): Move {
  if ('end' in result) return result;
  if ('back' in result) return goBack(position, result.back, repeated);
  if (position.stage === 'land') return { end: { outcome: 'landed' } };
  const { stages }: Entry = ENTRIES[position.entry];
  const to = ALL.slice(ALL.indexOf(position.stage) + 1).find((stage) => stages.includes(stage));
  return to ? { to } : { handBack: undefined };
}

function goBack(position: Position, cause: Setback, repeated: boolean): Move {
  const { from, allows, otherwise }: SetbackRule = SETBACK_RULES[cause.kind];
  if (!from.includes(position.stage)) throw new Error(`${position.stage} has no way back for ${cause.kind}`);
  const times = returnsAfter(position, cause)[cause.kind] ?? 1;
  switch (ENTRIES[position.entry].fixedBy) {
    case 'agent':
      return !repeated && allows(position, times)
        ? { to: 'author', back: cause }
        : { end: { outcome: otherwise, cause } };
    case 'holder':
      // A holder may submit again and again, unless the setback is one that only the person's Accept can override.
      return cause.kind === 'already-failing' ||
        (['unmet', 'unfit', 'left-aside'].includes(cause.kind) && !allows(position, times))
        ? { end: { outcome: otherwise, cause } }
        : { handBack: cause };
    case 'nobody':
      return { end: { outcome: otherwise === 'review' ? otherwise : 'failed', cause } };
  }
}

export const returnsAfter = ({ returns }: Pick<Run, 'returns'>, { kind }: Cause): Record<string, number> => ({
  ...returns,
  [kind]: (returns?.[kind] ?? 0) + 1,
});
