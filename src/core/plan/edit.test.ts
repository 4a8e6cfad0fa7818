import fc from 'fast-check';
import { expect, test } from 'vitest';
import { refusalOf } from '../refusal';
import { DraftEdit, editDraft } from './edit';
import { assertSound, fixture, refusalFrom, sketch, split } from './fixtures/sketch';

const draft = split(`1. Add users
2. Add teams (after 1)
   Teams are private.
   - Create the table
   - Create the page
   - Done when: a team can be joined
3. Add billing (after 2)`);
const edited = (...edits: DraftEdit[]) => edits.reduce(editDraft, draft);

test('renaming changes a copy', () => {
  expect(edited({ kind: 'rename', key: '1', title: ' Add\naccounts ' }).cards[0].title).toBe('Add accounts');
  expect(draft.cards[0].title).toBe('Add users');
});

test("a chosen workflow is the person's own", () => {
  const [card] = edited({ kind: 'workflow', key: '1', workflow: 'docs' }).cards;
  expect([card.workflow, card.workflowReason]).toEqual(['docs', undefined]);
});

test('links are added and removed', () => {
  const relinked = edited({ kind: 'unlink', key: '3', after: '2' }, { kind: 'link', key: '3', after: '1' });
  expect(sketch(relinked)).toEqual(['Add users', 'Add teams <1', 'Add billing <1']);
});

test('dropping a card keeps the order that ran through it, and its lines', () => {
  const dropped = edited({ kind: 'drop', key: '2' });
  expect(sketch(dropped)).toEqual(['Add users', 'Add billing <1']);
  expect(dropped.leftovers).toEqual([[2, 6]]);
});

test('a split card becomes its steps, which keep its place, its context and its done-when', () => {
  const parts = edited({ kind: 'split', key: '2' });
  expect(sketch(parts)).toEqual(['Add users', 'Create the table <1', 'Create the page ~2', 'Add billing <3']);
  expect(parts.cards[1].body).toContain('> Add teams\n> Teams are private.');
  expect(parts.cards.map((card) => card.doneWhen)).toEqual([[], [], ['a team can be joined'], []]);
});

test('merged cards can be split again', () => {
  const merge: DraftEdit = { kind: 'merge', keys: ['2', '1'] };
  expect(sketch(edited(merge))).toEqual(['Add users + Add teams', 'Add billing <1']);
  expect(edited(merge, { kind: 'split', key: '1' }).cards.map(({ title, body }) => [title, body])).toEqual(
    draft.cards.map(({ title, body }) => [title, body]),
  );
});

test.each([
  [
    { kind: 'link', key: '1', after: '3' },
    { kind: 'cycle', loop: ['1', '3', '2', '1'] },
  ],
  [
    { kind: 'merge', keys: ['1', '3'] },
    { kind: 'cycle', loop: ['1', '2', '1'] },
  ],
  [
    { kind: 'link', key: '1', after: '1' },
    { kind: 'self-prerequisite', id: '1' },
  ],
  [
    { kind: 'drop', key: '9' },
    { kind: 'unknown-card', id: '9' },
  ],
  [{ kind: 'rename', key: '1', title: ' ' }, { kind: 'empty-title' }],
  [
    { kind: 'split', key: '1' },
    { kind: 'no-sub-steps', title: 'Add users' },
  ],
])('%j is refused', (edit, refusal) =>
  expect(refusalFrom(() => edited(DraftEdit.parse(edit)))).toEqual(refusal),
);

test('any series of edits leaves a sound draft', () => {
  const start = split(fixture('chat-steps'));
  const moves = fc.array(
    fc.tuple(fc.constantFrom('merge', 'split', 'drop', 'link', 'unlink'), fc.nat(), fc.nat()),
    { maxLength: 20, size: 'max' },
  );
  fc.assert(
    fc.property(moves, (moves) => {
      let current = start;
      for (const [kind, a, b] of moves) {
        const [key, after] = [a, b].map((pick) => current.cards[pick % current.cards.length]?.key ?? '');
        try {
          current = editDraft(current, DraftEdit.parse({ kind, key, after, keys: [key, after] }));
        } catch (error) {
          if (!refusalOf(error)) throw error;
        }
        assertSound(current);
      }
    }),
    { seed: 4, numRuns: 200 },
  );
});
