import { readFile, writeFile } from 'node:fs/promises';

export async function loadNotes(file) {
  try {
    return JSON.parse(await readFile(file, 'utf8'));
  } catch (error) {
    if (error.code === 'ENOENT') return [];
    throw error;
  }
}

export async function saveNotes(file, notes) {
  await writeFile(file, JSON.stringify(notes, null, 2));
}
