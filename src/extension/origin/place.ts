import { Range, Uri, workspace } from 'vscode';
import { planFile } from '../../app/cards/plans';
import type { Project } from '../../app/project';
import { readText } from '../../app/read-text';
import { type Lines, linesOf } from '../../core/attention/anchor';
import { relocate } from '../../core/attention/relocate';
import type { Thread } from '../../core/attention/threads';
import { fileUri } from './file-uri';

/** Where an origin is now. */
export interface Place {
  uri: Uri;
  /** The file's text, unsaved edits included. */
  content: string;
  lines: Lines;
  /** The lines themselves are gone, and `lines` is only where they were. */
  lost: boolean;
  /** The origin's own file is missing, and this is the file that looks most like it. */
  guessed?: boolean;
}

/** Gives undefined when the file is not at its path. */
export async function placeOf(project: Project, origin: Thread['origin']): Promise<Place | undefined> {
  const uri =
    origin.kind === 'plan' ? Uri.file(planFile(project, origin.id)) : await fileUri(project, origin.path);
  // A document stays open for a while after its file is deleted, so the disk decides whether it exists.
  const saved = await readText(uri.fsPath).catch(() => '');
  if (saved === undefined) return undefined;
  const open = workspace.textDocuments.find((document) => document.uri.toString() === uri.toString());
  const content = open?.isDirty || !saved ? (open?.getText() ?? saved) : saved;
  if (origin.kind === 'plan') return { uri, content, lines: origin.lines ?? [1, 1], lost: false };
  const found = relocate(origin, content);
  const near = Math.min(origin.lines[0], linesOf(content).length);
  return { uri, content, lines: found?.lines ?? [near, near], lost: !found };
}

export const rangeOf = ({ content, lines: [first, last] }: Place): Range =>
  new Range(first - 1, 0, last - 1, linesOf(content)[last - 1]?.length ?? 0);
