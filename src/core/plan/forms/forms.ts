import { checklist } from './checklist';
import { cursorTodos } from './cursor-todos';
import { fileChanges } from './file-changes';
import type { Form } from './form';
import { namedSteps, namedTasks, phases } from './named-steps';
import { numberedHeadings, numberedList, subNumbered } from './numbered';
import { bareLines, sequencedParagraphs } from './prose';
import { table } from './table';
import { bullets, plainHeadings } from './unnumbered';

/** The order matters, because a block belongs to the first form that matches it. */
export const FORMS: Form[] = [
  cursorTodos,
  table,
  namedTasks,
  namedSteps,
  phases,
  subNumbered,
  numberedHeadings,
  fileChanges,
  checklist,
  numberedList,
  plainHeadings,
  bullets,
  sequencedParagraphs,
  bareLines,
];
