import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Card } from '../../core/board/card';
import { refuse } from '../../core/refusal';
import { findReferences, type Reference } from '../../core/run/report';
import type { Run } from '../../core/run/run';
import type { Project } from '../project';
import { readReport } from '../runs/run-files';
import { inert } from '../wording/terminal';
import { resolveReferences } from './resolve-references';

export interface CheckedReference extends Reference {
  /** The project's file that is meant, from its root. */
  file?: string;
  fault?: 'no-file' | 'no-line' | 'several-files';
}

export interface Report {
  run: Run;
  /** The report's text, without control codes. */
  text: string;
  references: CheckedReference[];
}

/** Each reference costs a look at the disk, so any further ones stay plain text. */
const MOST_REFERENCES = 500;
const LARGEST_COUNTED = 10_000_000;

/** The last answer that an agent gave for the card. */
export async function lastReport(project: Project, card: Card): Promise<Report> {
  for (const run of card.runs.toReversed()) {
    const report = await reportOf(project, card, run);
    if (report) return report;
  }
  return refuse({ kind: 'no-report', id: card.id });
}

export async function reportOf(project: Project, card: Card, run: Run): Promise<Report | undefined> {
  const text = inert((await readReport(project, run.id)) ?? '').trim();
  if (!text) return undefined;
  const found = findReferences(text).slice(0, MOST_REFERENCES);
  const lengths = new Map<string, number>();
  const references: CheckedReference[] = [];
  for (const { reference, files } of await resolveReferences(project, { card, run, text }, found)) {
    const [file, another] = files;
    if (!file || another) references.push({ ...reference, fault: file ? 'several-files' : 'no-file' });
    else {
      const length = lengths.get(file) ?? (await lengthOf(join(project.root, file)));
      lengths.set(file, length);
      references.push({ ...reference, file, fault: reference.line > length ? 'no-line' : undefined });
    }
  }
  return { run, text, references };
}

async function lengthOf(file: string): Promise<number> {
  if ((await stat(file)).size > LARGEST_COUNTED) return Infinity;
  return (await readFile(file, 'utf8')).replace(/\n$/, '').split('\n').length;
}
