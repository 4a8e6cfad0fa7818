import { expect, test } from 'vitest';
import { boardOf } from '../../core/board/fixtures/boards';
import { partsOf, titleOf } from './description';

test('a description gives the purpose, then each card with what is and is not proven', () => {
  const origin = { kind: 'plan', id: 'p1' };
  const run = {
    id: 'r1',
    summary: 'Added a table.',
    checks: [{ name: 'test', passed: true }],
    proof: { reviewer: 'codex', conditions: [{ text: 'Codes are unique', met: true, evidence: 'a.sql:2' }] },
    account: { assumptions: ['Case is ignored'] },
    flags: [
      { kind: 'migration', items: ['a.sql'] },
      { kind: 'kept', items: ['.env'] },
    ],
  };
  const board = {
    ...boardOf({
      dz1: { title: 'Store', origin, body: 'Ask @me.', doneWhen: ['Codes are unique', 'Fast'], runs: [run] },
      dz2: { title: 'Redeem', origin, runs: [{ id: 'r2' }] },
    }),
    plans: [{ id: 'p1', title: 'Coupons', context: '# Coupons\n\nFor the sale.', invariants: ['Use cents'] }],
  };
  const pull = { base: 'main', head: 'abc', runs: ['r1', 'r2'], undone: ['r2'], checks: run.checks };
  const parts = partsOf({ board, pull, cards: board.cards, closes: ['Closes #1'], shared: (text) => text });

  expect(titleOf(board, board.cards)).toBe('Coupons');
  expect(parts.flatMap(({ lines }) => lines.join('\n').split('\n').filter(Boolean))).toEqual([
    'From the plan "Coupons".',
    '> For the sale.',
    '**Must stay true**',
    '- Use cents',
    '**Cards**',
    '1. Store (dz1)',
    '2. Undone: Redeem (dz2)',
    'Checked at abc, together with main: test passed.',
    'Closes #1',
    '### Store (dz1)',
    '**What was asked**',
    '> Ask @\u200bme.',
    '**What was done**',
    '- Added a table.',
    '**Proof**',
    '- ✓ test passed',
    '- ✓ Codes are unique — a.sql:2',
    '- Not verified: Fast',
    '- Reviewed by an agent (codex).',
    '**Assumed**',
    '- Case is ignored',
    '**Worth a look**',
    '- Migration: a.sql',
    '### Redeem (dz2)',
    'This card was undone, and a commit here takes its work out again.',
  ]);
});
