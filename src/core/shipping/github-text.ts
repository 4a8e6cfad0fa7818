import { printable } from '../run/prose';

// Card and agent text is untrusted, and on GitHub it could notify people, close issues, or hide what follows it.

const ZERO_WIDTH_SPACE = '\u200b';
const FENCE = '```';
/** A code span or an address. Either is shown as code, in which nothing is live. Japanese goes on with no space. */
const CODE = /((?<!`)`[^`]+`(?!`)|(?:https?:\/\/|\bwww\.)[^\s`<>][^\s`<>、-ヿ！-～]*(?<![.,;:)]))/i;
/** What comes before the number of an issue. */
const REFERENCE = /(?:#|\bGH-|\/(?:issues|pull)\/)(?=\d)/gi;
/** Bold text once it has been escaped. A glob or a power is not taken for it. */
const ESCAPED_BOLD = /(?<![\w\\/])\\\*\\\*([\p{L}\d](?:[^\\]*[^\\\s])?)\\\*\\\*(?!\w)/gu;

/** GitHub finds mentions and references after it has read the Markdown, so a backslash does not stop them. */
const unlinked = (text: string): string =>
  text.replace(/@(?=\w)/g, `$&${ZERO_WIDTH_SPACE}`).replace(REFERENCE, `$&${ZERO_WIDTH_SPACE}`);

/** For a commit's message. Only a reference that follows one of GitHub's closing keywords is changed. */
export const closingNothing = (text: string): string =>
  text.replace(/\b(?:(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?)[:\s]+)+\S+/gi, (phrase) =>
    phrase.replace(REFERENCE, `$&${ZERO_WIDTH_SPACE}`),
  );

const oneLine = (text: string): string => printable(text).replace(/\s+/g, ' ').trim();

/** For a title, which is not Markdown, and may become the subject of a squash. */
export const titleText = (text: string): string => unlinked(oneLine(text));

/** One line of Markdown that shows `text`, and keeps only its code spans and bold text. */
export function inlineText(text: string): string {
  return oneLine(text)
    .split(CODE)
    .map((part, index, parts) => {
      if (index % 2 === 1) return part.startsWith('`') ? part : `\`${part}\``;
      // Two spans that touched would be read as one.
      if (!part) return index > 0 && index < parts.length - 1 ? ' ' : '';
      return unlinked(part)
        .replace(/[\\`*[\]~|$]|(?<![\p{L}\d])_|_(?![\p{L}\d])/gu, '\\$&')
        .replace(ESCAPED_BOLD, '**$1**')
        .replace(/&(?=[#\w])/g, '&amp;')
        .replaceAll('<', '&lt;');
    })
    .join('')
    .replace(/^[#>]|^[-=](?=[-= ]*$)/, '\\$&');
}

/** The lines of a quotation that shows `text`, and keeps its lists and blocks of code. A block ends with the quotation. */
export function quotedText(text: string): string[] {
  let inCode = false;
  return printable(text)
    .trim()
    .split('\n')
    .map((line) => {
      const isFence = inCode ? line.trimStart().startsWith(FENCE) : /^\s*```[\w+-]*\s*$/.test(line);
      if (isFence) inCode = !inCode;
      return `> ${isFence ? FENCE : inCode ? line : proseLine(line)}`.trimEnd();
    });
}

function proseLine(line: string): string {
  const heading = /^#{1,6}\s+([\p{L}\d].*)/u.exec(line)?.[1];
  if (heading) return `**${inlineText(heading)}**`;
  const indent = /^\s+[-*]\s/.test(line) ? '  ' : '';
  return indent + inlineText(line.replace(/^(\s*)\*(?=\s)/, '$1-'));
}
