import { readFile, stat } from 'node:fs/promises';
import { join, posix } from 'node:path';
import type { Card } from '../../core/board/card';
import { refuse } from '../../core/refusal';
import { findReferences, type Reference } from '../../core/run/report';
import type { Run } from '../../core/run/run';
import { filesNamed } from '../../git/search';
import type { Project } from '../project';
import { readReport } from '../runs/run-files';
import { inert } from '../wording/terminal';
import { pathIn } from './questions';

export interface CheckedReference extends Reference {
  /** The project's file that is meant, from its root. */
  file?: string;
  fault?: 'no-file' | 'no-line' | 'several-files';
}

export interface Report {
  run: Run;
  /** Free of control codes. */
  text: string;
  references: CheckedReference[];
}

/** Each costs a look at the disk. Any further ones stay plain text. */
const MOST_REFERENCES = 500;
const LARGEST_COUNTED = 10_000_000;

/** The last answer that an agent gave for the card. */
export async function lastReport(project: Project, card: Card): Promise<Report> {
  for (const run of card.runs.toReversed()) {
    const report = await reportOf(project, run);
    if (report) return report;
  }
  return refuse({ kind: 'no-report', id: card.id });
}

export async function reportOf(project: Project, run: Run): Promise<Report | undefined> {
  const text = inert((await readReport(project, run.id)) ?? '').trim();
  if (!text) return undefined;
  const found = findReferences(text).slice(0, MOST_REFERENCES);
  const files = await filesMeant(project, [...new Set(found.map(({ path }) => path))]);
  const lengths = new Map<string, number>();
  const references: CheckedReference[] = [];
  for (const reference of found) {
    const [file, another] = files.get(reference.path) ?? [];
    if (!file || another) references.push({ ...reference, fault: file ? 'several-files' : 'no-file' });
    else {
      const length = lengths.get(file) ?? (await lengthOf(join(project.root, file)));
      lengths.set(file, length);
      references.push({ ...reference, file, fault: reference.line > length ? 'no-line' : undefined });
    }
  }
  return { run, text, references };
}

/** Agents also write a bare `cart.ts`, or the whole path in the worktree that they were lent. */
async function filesMeant(project: Project, written: string[]): Promise<Map<string, string[]>> {
  const meant = new Map<string, string[]>();
  const unplaced = new Map<string, string>();
  for (const original of written) {
    const given = original.replaceAll('\\', '/').replace(/^.*\.worktrees\/[^/]+\//, '');
    const path = await pathIn(project, given);
    if (!path) continue;
    const found = await stat(join(project.root, path)).catch(() => undefined);
    if (found?.isFile()) meant.set(original, [path]);
    else unplaced.set(original, path);
  }
  const names = [...unplaced.values()].map((path) => posix.basename(path));
  const named = names.length > 0 ? await filesNamed(project.root, project.git, names) : [];
  for (const [original, path] of unplaced)
    meant.set(
      original,
      named.filter((file) => file.endsWith(`/${path}`)),
    );
  return meant;
}

async function lengthOf(file: string): Promise<number> {
  if ((await stat(file)).size > LARGEST_COUNTED) return Infinity;
  return (await readFile(file, 'utf8')).replace(/\n$/, '').split('\n').length;
}
