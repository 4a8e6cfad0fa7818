import type { Reply } from '../board/card';

// The pieces that every brief is written with. Briefs are for a model, so they are in English whatever the editor's language.

type Part = string | false | undefined;

export const paragraphs = (...parts: Part[]): string => parts.filter(Boolean).join('\n\n');
export const section = (heading: string, text: Part): string => (text ? `## ${heading}\n\n${text}` : '');
export const list = (items: string[]): string => items.map((item) => `- ${indented(item)}`).join('\n');
export const numbered = (items: string[]): string =>
  items.map((item, index) => `${index + 1}. ${indented(item)}`).join('\n');
export const quote = (text: string): string => text.trim().replace(/^/gm, '> ');

const indented = (item: string): string => item.replaceAll('\n', '\n  ');

/** The options keep their numbers, since an answer may be no more than one of those. */
export function exchange({ text, question }: Reply): string {
  if (!question) return quote(text);
  return paragraphs(
    'Question:',
    quote(paragraphs(question.text, numbered(question.options))),
    'Answer:',
    quote(text),
  );
}
