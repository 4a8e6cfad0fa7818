import assert from 'node:assert/strict';
import { test } from 'node:test';
import { addNote, removeNote } from '../src/notes.js';

test('each note gets the next id', () => {
  const notes = addNote(addNote([], 'Buy miso'), 'Call the bank');
  assert.equal(notes[1].id, 2);
});

test('an empty note is refused', () => {
  assert.throws(() => addNote([], '  '), /needs some text/);
});

test('a note can be removed', () => {
  assert.deepEqual(removeNote(addNote([], 'Buy miso'), 1), []);
});
