import { MarkdownString } from 'vscode';
import { inert, inertLine } from '../app/wording/terminal';

// Card, plan and agent text is untrusted. Each place in the editor gives meaning to different characters.

const ZERO_WIDTH_SPACE = '\u200b';

/** One line of at most `limit` characters, with no control codes. */
export function oneLine(text: string, limit = 200): string {
  const chars = [...inertLine(text.slice(0, limit * 4))];
  return chars.length > limit ? `${chars.slice(0, limit - 1).join('')}…` : chars.join('');
}

/** For notifications, progress and input prompts, which turn `[label](command:…)` into a link. */
export const toastText = (text: string): string =>
  oneLine(text, 900).replaceAll('](', `]${ZERO_WIDTH_SPACE}(`);

/** For quick picks, the status bar and terminal names, which turn `$(name)` into an icon and fill in `${name}`. */
export const labelText = (text: string, limit?: number): string =>
  oneLine(text, limit).replace(/\$(?=[({])/g, `$&${ZERO_WIDTH_SPACE}`);

/** Markdown source that shows `text` as it is, line breaks included: no link, image, HTML or icon. */
export const markdownText = (text: string): string =>
  inert(text)
    .trim()
    .replace(/\$(?=\()/g, `$&${ZERO_WIDTH_SPACE}`)
    .replace(/[!-/:-@[-`{-~]/g, '\\$&')
    .replace(/^[ \t]+/gm, (indent) => '\u00a0'.repeat(indent.length))
    .replaceAll('\n', '  \n');

/** Paragraphs of Markdown source, in which `$(icon)` works. Pass untrusted parts through `markdownText`. */
export const markdown = (...paragraphs: (string | false | undefined)[]): MarkdownString =>
  new MarkdownString(paragraphs.filter(Boolean).join('\n\n'), true);
