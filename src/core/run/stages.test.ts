import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ENTRIES, nextMove, PASSED, returnsAfter, SETBACK_RULES } from './stages';

/** Plays a run in which `resultAt` gives each stage's result, and returns the stages with the exit. */
function play(entry, resultAt = () => PASSED, attempts = 10) {
  const position = { entry, stage: 'prepare', attempt: 1, attempts, returns: {} };
  const path = [];
  for (;;) {
    path.push(position.stage);
    const move = nextMove(position, resultAt(position.stage, path.length));
    if (!move.to) return { path, exit: move };
    position.stage = move.to;
    if (move.back)
      Object.assign(position, {
        entry: 'supervised',
        attempt: position.attempt + 1,
        returns: returnsAfter(position, move.back),
      });
  }
}
const failing = (at, kind) => (stage) => (stage === at ? { back: { kind } } : PASSED);
const times = (stage, { path }) => path.filter((each) => each === stage).length;

test.each([
  ['supervised', 'prepare author commit check review land'],
  ['submitted', 'prepare author commit check review land'],
  ['resumed', 'prepare commit check review land'],
  ['accepted', 'prepare commit check land'],
])('a %s run that passes every stage takes %s, and lands', (entry, path) => {
  expect(play(entry)).toEqual({ path: path.split(' '), exit: { end: { outcome: 'landed' } } });
});

test('an opening run is handed to its author once it is prepared', () => {
  expect(play('opening')).toEqual({ path: ['prepare'], exit: { handBack: undefined } });
});

test.each([
  ['check', 'checks', 10, 10, 'cap_reached'],
  ['check', 'checks', 1, 1, 'cap_reached'],
  ['check', 'already-failing', 10, 3, 'review'],
  ['author', 'partial', 4, 4, 'cap_reached'],
  ['author', 'no-result', 1, 2, 'review'],
  ['author', 'no-result', 10, 2, 'review'],
  ['review', 'unmet', 1, 3, 'cap_reached'],
  ['review', 'unmet', 10, 3, 'cap_reached'],
  ['land', 'conflict', 1, 3, 'cap_reached'],
])(
  'when %s always finds %s, %i attempts give %i sessions and end as %s',
  (stage, kind, attempts, sessions, outcome) => {
    const run = play('supervised', failing(stage, kind), attempts);
    expect([times('author', run), run.exit.end]).toEqual([sessions, { outcome, cause: { kind } }]);
  },
);

test('a holder gets a setback to mend, and accepted work simply fails', () => {
  expect(play('submitted', failing('review', 'unmet')).exit).toEqual({ handBack: { kind: 'unmet' } });
  expect(play('accepted', failing('check', 'checks')).exit.end.outcome).toBe('failed');
});

test('every run ends, and lands only straight after passing commit, check and review', () => {
  const entries = fc.constantFrom(...Object.keys(ENTRIES));
  const choices = fc.infiniteStream(fc.nat(11));
  fc.assert(
    fc.property(entries, choices, (entry, dice) => {
      const { path, exit } = play(entry, (stage) => {
        const kinds = Object.keys(SETBACK_RULES).filter((kind) => SETBACK_RULES[kind].from.includes(stage));
        const kind = kinds[dice.next().value];
        return kind ? { back: { kind } } : PASSED;
      });
      expect(times('author', { path })).toBeLessThan(20);
      if (exit.end?.outcome === 'landed')
        expect(path.join(' ')).toMatch(
          ['accepted', 'carried'].includes(entry) && !path.includes('author')
            ? /commit check land$/
            : /commit check review land$/,
        );
    }),
    { seed: 11, numRuns: 500 },
  );
});
