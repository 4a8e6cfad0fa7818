import { appendFile, rename, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { parseJson } from '../../agents/json-lines';
import { Lesson } from '../../core/run/lesson';
import { readIfPresent } from '../../store/read';
import type { Project } from '../project';

const LARGEST_BYTES = 64 * 1024;

const filesOf = ({ store }: Project): { older: string; newer: string } => ({
  older: join(store.folder, 'lessons.old.jsonl'),
  newer: join(store.folder, 'lessons.jsonl'),
});

/** Appends, since parallel runs end together. A full file replaces the older one, which bounds the log. */
export async function noteLessons(project: Project, lessons: Lesson[]): Promise<void> {
  if (lessons.length === 0) return;
  const { older, newer } = filesOf(project);
  await appendFile(newer, lessons.map((lesson) => `${JSON.stringify(lesson)}\n`).join(''));
  if ((await stat(newer)).size > LARGEST_BYTES) await rename(newer, older);
}

/** Newest first. */
export async function readLessons(project: Project): Promise<Lesson[]> {
  const texts = await Promise.all(Object.values(filesOf(project)).map(readIfPresent));
  return texts
    .flatMap((text) => text?.split('\n') ?? [])
    .flatMap((line) => parseJson(Lesson, line) ?? [])
    .reverse();
}
