import * as z from 'zod';

/** The panel may run these editor commands and the actions on a card, and no others. */
export const PROJECT_COMMANDS = [
  'addCard',
  'apply',
  'reviewLanded',
  'sendReady',
  'splitClipboard',
  'stopAll',
  'toggleAutopilot',
  'undoSplit',
  'viewPullRequest',
];

/** An editor command without its `junro.` prefix. */
export const PanelCommand = z.string();
export type PanelCommand = z.infer<typeof PanelCommand>;

export const Action = z.object({ command: PanelCommand, label: z.string() });
export type Action = z.infer<typeof Action>;
