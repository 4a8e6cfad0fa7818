/** Indexes of a fence's opening and closing line. */
export interface Fence {
  open: number;
  close: number;
  language: string;
}

const FENCE = /^ *(?:- |\d+[.)] )?(`{3,}|~{3,}) *([\w+#-]*)([^`]*)$/;
const PROSE = /^(?:|md|markdown|text|txt|plain(?:text)?|prompt)$/;

/**
 * Finds the outermost fences. Chat models nest fences of equal length, so a fence with a language opens an inner one. A
 * fence that never closes is ignored, so that it cannot swallow the rest of the plan.
 */
export function fencesOf(lines: string[]): Fence[] {
  const fences: Fence[] = [];
  const open: { at: number; ticks: string; language: string }[] = [];
  lines.forEach((line, at) => {
    const [, ticks, name = '', more] = FENCE.exec(line.slice(0, 200)) ?? [];
    if (!ticks) return;
    const top = open.at(-1);
    const language = name.toLowerCase();
    if (top && !ticks.startsWith(top.ticks)) return;
    if (top && language === '' && more === '') {
      open.pop();
      while ((fences.at(-1)?.open ?? -1) > top.at) fences.pop();
      fences.push({ open: top.at, close: at, language: top.language });
    } else open.push({ at, ticks, language });
  });
  return fences;
}

/** Removes the first and last fence lines, if they could be wrapping the whole plan. */
export function unwrapped(lines: string[], firstTaskLine: number): string[] | undefined {
  const isFence = (line: string): boolean => /^(?:```|~~~)/.test(line);
  const first = lines.findIndex(isFence);
  if (firstTaskLine <= first) return;
  const last = lines.findLastIndex(isFence);
  const language = FENCE.exec(lines[first]?.slice(0, 200) ?? '')?.[2]?.toLowerCase();
  const filled = (part: string[]): number => part.filter(Boolean).length;
  if (
    language === undefined ||
    !PROSE.test(language) ||
    filled(lines.slice(first + 1, last)) * 2 < filled(lines) - 2
  )
    return;
  return lines.with(first, '').with(last, '***');
}
