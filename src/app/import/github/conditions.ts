import { LIMITS } from '../../../core/board/edits';
import { fencesOf } from '../../../core/plan/outline/fences';
import { fieldKind } from '../../../core/plan/vocabulary/fields';
import type { Task } from '../task';

const HEADING = /^(?:#{1,6}\s+(.+)|\*\*([^*]+)\*\*[:：]?|([^\s*+-][^:：]*)[:：])$/;
const ITEM = /^\s*(?:(?:[-*+]|\d+[.)])\s+|・\s*)(?:\[([ xX])\]\s+)?(\S.*)$/;
const ISSUE_LINK = /^(?:[\w./-]*#\d+|https?:\S+)$/;
/** The group is what stays: code, which may show a comment, and a comment that never ends. */
const CODE_OR_COMMENT = /(^ *(`{3,}|~{3,})[^]*?^ *\2|`[^`\n]+`|<!--(?![^]*?-->)[^]*)|<!--[^]*?-->/gm;

/**
 * Takes the conditions out of an issue's text: the items under a heading such as "Acceptance criteria", and the unticked
 * boxes elsewhere. A ticked box there is finished work, or a template's "I have searched for duplicates".
 */
export function readConditions(markdown: string): Pick<Task, 'body' | 'doneWhen'> {
  // GitHub does not show comments, so whoever read the issue there has not seen them.
  const text = markdown.replace(/\r\n?/g, '\n').replace(CODE_OR_COMMENT, '$1').trim();
  const lines = text.split('\n');
  const isCode = lines.map(() => false);
  for (const { open, close } of fencesOf(lines)) isCode.fill(true, open, close + 1);

  const doneWhen: string[] = [];
  const sections = [{ criteria: false, taken: false, lines: [] as string[] }];
  let inCondition = false;
  for (const [at, line] of lines.entries()) {
    const prose = isCode[at] ? '' : line.trimEnd();
    const [, box, item] = ITEM.exec(prose) ?? [];
    const heading = item ? undefined : HEADING.exec(prose)?.slice(1).find(Boolean);
    if (heading) sections.push({ criteria: fieldKind(heading) === 'doneWhen', taken: false, lines: [] });
    const section = sections.at(-1) as (typeof sections)[number];
    if (item && (section.criteria || box === ' ') && !ISSUE_LINK.test(item)) {
      doneWhen.push(item);
      inCondition = section.taken = true;
    } else if (inCondition && !item && /^\s+\S/.test(prose)) {
      doneWhen.push(`${doneWhen.pop()} ${prose.trim()}`);
    } else {
      inCondition = false;
      section.lines.push(line);
    }
  }
  if (doneWhen.join('\n').length > LIMITS.doneWhen) return { body: text, doneWhen: [] };
  const kept = sections.filter(
    ({ taken, lines: [, ...rest] }, index) => index === 0 || !taken || rest.join('').trim(),
  );
  return {
    body: kept
      .flatMap((section) => section.lines)
      .join('\n')
      .trim(),
    doneWhen,
  };
}
