import { checklist } from './checklist';
import type { Form } from './form';
import { namedSteps, namedTasks, phases } from './named-steps';
import { numberedHeadings, numberedList, subNumbered } from './numbered';
import { table } from './table';
import { bareLines, bullets, plainHeadings } from './unnumbered';

/** A block is of the first form that takes it. */
export const FORMS: Form[] = [
  table,
  namedTasks,
  namedSteps,
  phases,
  subNumbered,
  numberedHeadings,
  checklist,
  numberedList,
  plainHeadings,
  bullets,
  bareLines,
];
