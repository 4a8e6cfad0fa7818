import * as z from 'zod';

/** The only editor commands that the panel may run, without their `junro.` prefix. */
export const PanelCommand = z.enum([
  'accept',
  'addCard',
  'allowCommand',
  'answer',
  'apply',
  'applyProposal',
  'approve',
  'archive',
  'askResearch',
  'checkAndLand',
  'delete',
  'discard',
  'dismissProposal',
  'markDone',
  'openReport',
  'pause',
  'refineCard',
  'reopen',
  'requestChanges',
  'rerunAsResearch',
  'resume',
  'retry',
  'revertCard',
  'reviewChanges',
  'reviewLanded',
  'sendCard',
  'sendReady',
  'showTerminal',
  'splitClipboard',
  'stop',
  'stopAll',
  'takeOver',
  'toggleAutopilot',
  'undoSplit',
]);
export type PanelCommand = z.infer<typeof PanelCommand>;

export const Action = z.object({ command: PanelCommand, label: z.string() });
export type Action = z.infer<typeof Action>;
