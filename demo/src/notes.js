export function addNote(notes, text) {
  if (!text.trim()) throw new Error('A note needs some text.');
  const id = Math.max(0, ...notes.map((note) => note.id)) + 1;
  return [...notes, { id, text: text.trim() }];
}

export function removeNote(notes, id) {
  return notes.filter((note) => note.id !== id);
}
