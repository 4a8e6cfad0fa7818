import type { Group } from '../../core/board/groups';

export type Icon = readonly [codicon: string, color?: string];

/** One line of the sidebar, as plain data. It is also the argument that the line's commands get. */
export interface Row {
  /** Unique in the tree, and steady, so that selection and folding outlast a refresh. */
  key: string;
  root: string;
  /** The card that the row stands for. */
  id?: string;
  group?: Group;
  label: string;
  description?: string;
  tooltip?: string;
  icon?: Icon;
  /** The words that `viewItem` is matched against in package.json. */
  traits?: string[];
  /** What a click runs: by default on the row's own card, else on `id`. */
  click?: { command: string; id?: string };
  children?: Row[];
  folded?: boolean;
}
