export const MAX_PLAN_LENGTH = 1_000_000;
export const MAX_PLAN_LINES = 40_000;
export const MAX_PLAN_DEPTH = 32;
export const MAX_TASKS = 2_000;
/** A longer title is shortened where that can be done well. */
export const COMFORTABLE_TITLE = 120;
export const MAX_TITLE = 200;

/** Cuts between characters, never inside one. */
export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}
