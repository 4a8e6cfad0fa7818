import { realpath } from 'node:fs/promises';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { anchorAt, type Lines, linesOf } from '../../core/attention/anchor';
import type { Card } from '../../core/board/card';
import { refuse } from '../../core/refusal';
import { shorten } from '../../core/run/prose';
import { planFile } from '../cards/plans';
import { fenced } from '../../core/fenced';
import type { Project } from '../project';
import { readText } from '../read-text';
import type { Question } from './research';

/** What a question is about. The context is for a model, so it is in English whatever the editor's language. */
export type Subject = Pick<Question, 'origin' | 'context' | 'thread'>;

const LONGEST_QUOTE = 40_000;

/** The file's path from the project's root, with forward slashes. It is undefined for a file outside the project. */
export async function pathIn({ root }: Project, file: string): Promise<string | undefined> {
  const whole = resolve(root, file);
  const path = relative(root, await realpath(whole).catch(() => whole));
  return path.split(sep)[0] === '..' || isAbsolute(path) ? undefined : path.replaceAll(sep, '/');
}

/** `content` is the file's text as the person sees it, saved or not. */
export async function aboutLines(
  project: Project,
  file: string,
  content: string,
  lines: Lines,
): Promise<Subject> {
  if (lines[0] < 1 || lines[0] > lines[1] || lines[1] > linesOf(content).length)
    refuse({ kind: 'no-such-lines', place: `${file}:${lines.join('-')}` });
  const anchor = anchorAt(content, lines);
  const path = await pathIn(project, file);
  const context = `The question is about ${path ?? file}:${[...new Set(lines)].join('-')}:\n\n${fenced(anchor.text)}`;
  return { context, origin: path ? { kind: 'selection', path, ...anchor } : { kind: 'person' } };
}

export const aboutText = (text: string): Subject => ({
  origin: { kind: 'person' },
  context: `The question is about this text:\n\n${fenced(text)}`,
});

export function aboutCard({ id, title, body, doneWhen }: Card): Subject {
  const text = [title, body, ...doneWhen.map((condition) => `Done when: ${condition}`)].filter(Boolean);
  return {
    origin: { kind: 'card', id },
    context: `The question is about the card ${id}. Do not do the card.\n\n${quoted(text.join('\n\n'))}`,
  };
}

/** The subject is the selected `part`, or else the whole plan. */
export async function aboutPlan(project: Project, id: string, part?: string): Promise<Subject> {
  const text = part ?? (await readText(planFile(project, id))) ?? '';
  return {
    origin: { kind: 'plan', id },
    context: `The question is about this plan. Do not carry it out.\n\n${quoted(text)}`,
  };
}

/** The whole question. The card's title holds only its first line, and the card's body holds the context too. */
export function questionOf({ title, body }: Card): string {
  const [text = ''] = body.split(/\n\n(?:The question is about|It follows up on) /);
  return text.startsWith(title) ? text : title;
}

/** The path that the agent was given. The card's origin may have followed a rename since. */
export const askedPathOf = ({ body }: Card): string | undefined =>
  /^The question is about (.+):\d+(?:-\d+)?:$/m.exec(body)?.[1];

export const quoted = (text: string, limit = LONGEST_QUOTE): string => fenced(shorten(text.trim(), limit));
