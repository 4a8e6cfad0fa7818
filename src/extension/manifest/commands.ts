import { t } from '@vscode/l10n';

export interface EditorCommand {
  label: () => string;
  icon?: string;
  /** When the palette lists it. By default it always does. */
  palette?: string;
  enablement?: string;
}

export const HAS_CARDS = 'junro.hasCards';

/** The commands that are no action on a card, by their ids without `junro.`. Run `npm run generate` after a change. */
export const COMMANDS: Record<string, EditorCommand> = {
  addCard: { label: () => t('Add Card…'), icon: 'add' },
  sendReady: { label: () => t('Send Ready Cards to Agents'), icon: 'run-all' },
  toggleAutopilot: { label: () => t('Toggle Autopilot'), icon: 'rocket' },
  stopAll: { label: () => t('Stop All'), icon: 'stop-circle' },
  reviewLanded: { label: () => t('Review Landed Work'), icon: 'diff-multiple' },
  apply: { label: () => t('Apply Landed Work'), icon: 'git-merge' },
  markTaken: { label: () => t('Mark Landed Work as Taken In…'), palette: HAS_CARDS },
  sync: { label: () => t('Sync Pull Requests'), icon: 'sync', palette: HAS_CARDS },
  viewPullRequest: { label: () => t('View Pull Request'), palette: 'false' },
  proposeChecks: { label: () => t('Set Up Checks…') },
  restoreBackup: { label: () => t('Restore from Backup') },
  importCards: { label: () => t('Import Cards…') },
  exportCards: { label: () => t('Export Cards…'), palette: HAS_CARDS },
  showLog: { label: () => t('Show Log') },
  checkSetup: { label: () => t('Check Setup') },
  showLessons: { label: () => t('Show Lessons') },
  connect: { label: () => t('Connect Claude Code, Codex or Cursor…') },
  addToPath: { label: () => t("Add junro to the Terminal's PATH") },
  openRoute: { label: () => t('Open Route'), icon: 'milestone' },
  openReview: { label: () => t('Open Review'), icon: 'checklist', palette: HAS_CARDS },
  openCard: { label: () => t('Open Card'), palette: HAS_CARDS },
  splitClipboard: { label: () => t('Split Plan from Clipboard'), icon: 'clippy' },
  splitSelection: { label: () => t('Split Plan from Selection'), palette: 'editorHasSelection' },
  splitFile: { label: () => t('Split Plan from File') },
  undoSplit: { label: () => t('Undo Split'), palette: 'junro.canUndoSplit' },
  askAboutPlan: { label: () => t('Ask Research About Plan'), palette: HAS_CARDS },
  showDigest: { label: () => t('Show Digest'), palette: HAS_CARDS },
  askFollowUp: { label: () => t('Ask Follow-up'), palette: 'false', enablement: '!commentIsEmpty' },
  dismissThread: { label: () => t('Dismiss'), icon: 'close', palette: 'false' },
  addComment: { label: () => t('Add Comment'), palette: 'false', enablement: '!commentIsEmpty' },
  sendComments: { label: () => t('Request Changes…'), palette: 'false' },
  deleteComment: { label: () => t('Delete Comment'), icon: 'trash', palette: 'false' },
  addToInbox: { label: () => t('Add to Inbox'), icon: 'add' },
  moveToProject: { label: () => t('Move to Project'), icon: 'arrow-right' },
  editInInbox: { label: () => t('Edit'), icon: 'edit', palette: 'false' },
  deleteFromInbox: { label: () => t('Delete'), icon: 'trash', palette: 'false' },
  whatsNext: { label: () => t("What's Next"), icon: 'milestone' },
  getStarted: { label: () => t('Get Started') },
  copySamplePlan: { label: () => t('Copy Sample Plan'), palette: 'false' },
  copyPlanPrompt: { label: () => t('Copy Planning Prompt') },
};
