import { HAS_CARDS } from './commands';

export type MenuItem = [command: string, when: string, group: string];

const CARDS = 'view == junro.cards';
const WITH_CARDS = `${CARDS} && ${HAS_CARDS}`;
const INBOX = 'view == junro.inbox';
const ON_DIFF = 'commentController == junro-review';
export const onRow = (trait: string): string => `${CARDS} && viewItem =~ /\\b${trait}\\b/`;
const reviewing = (what: string): string => `activeEditor == multiDiffEditor && junro.reviewing == ${what}`;

/** Every menu but a card's own, which comes from the table of actions. Run `npm run generate` after a change. */
export const MENUS: Record<string, MenuItem[]> = {
  'view/item/context': [
    ['sendReady', onRow('all_ready'), 'inline@1'],
    ['stopAll', onRow('all_running'), 'inline@1'],
    ['reviewLanded', onRow('unapplied'), 'inline@1'],
    ['apply', onRow('unapplied'), 'inline@2'],
    ['addCard', onRow('project'), 'inline@1'],
    ['sendReady', onRow('project'), 'inline@2'],
    ['toggleAutopilot', onRow('project'), 'inline@3'],
    ['reviewLanded', onRow('unapplied'), '2_review@8'],
    ['apply', onRow('unapplied'), '2_review@9'],
    ['openPullRequest', onRow('unapplied'), '2_review@10'],
    ['sync', onRow('unapplied'), '2_review@11'],
    ['markTaken', onRow('unapplied'), '2_review@12'],
    ['moveToProject', INBOX, 'inline'],
    ['moveToProject', INBOX, 'inbox@1'],
    ['editInInbox', INBOX, 'inbox@2'],
    ['deleteFromInbox', INBOX, 'inbox@3'],
  ],
  'view/title': [
    ['addCard', CARDS, 'navigation@1'],
    ['sendReady', WITH_CARDS, 'navigation@3'],
    ['toggleAutopilot', CARDS, '1_run@1'],
    ['stopAll', WITH_CARDS, '1_run@2'],
    ['openReview', WITH_CARDS, '2_landed@0'],
    ['reviewLanded', WITH_CARDS, '2_landed@1'],
    ['apply', WITH_CARDS, '2_landed@2'],
    ['sync', WITH_CARDS, '2_landed@3'],
    ['importCards', CARDS, '4_board@1'],
    ['exportCards', WITH_CARDS, '4_board@2'],
    ['proposeChecks', CARDS, '5_setup@1'],
    ['showLog', CARDS, '5_setup@9'],
    ['checkSetup', CARDS, '5_setup@2'],
    ['connect', CARDS, '5_setup@3'],
    ['showLessons', CARDS, '5_setup@4'],
    ['openRoute', CARDS, 'navigation@4'],
    ['splitClipboard', CARDS, 'navigation@2'],
    ['addToInbox', INBOX, 'navigation@1'],
    ['whatsNext', INBOX, 'navigation@2'],
  ],
  'editor/title': [
    ['accept', reviewing('card'), 'navigation@-3'],
    ['requestChanges', reviewing('card'), 'navigation@-2'],
    ['discard', reviewing('card'), 'navigation@-1'],
    ['requestChanges', reviewing('landedCard'), 'navigation@-2'],
    ['apply', reviewing('landed'), 'navigation@-1'],
  ],
  'editor/context': [
    ['splitSelection', 'editorHasSelection && editorLangId =~ /^(markdown|plaintext)$/', 'junro@2'],
    ['askResearch', 'editorHasSelection && workspaceFolderCount > 0', '1_chat@9'],
  ],
  'explorer/context': [['splitFile', 'resourceExtname =~ /^\\.(md|markdown|txt)$/i', 'junro@1']],
  'comments/commentThread/context': [
    ['askFollowUp', 'commentController == junro', 'inline'],
    ['addComment', ON_DIFF, 'inline@1'],
    ['sendComments', ON_DIFF, 'inline@2'],
  ],
  'comments/commentThread/title': [
    ['openReport', 'commentController == junro && commentThread == answered', 'navigation@1'],
    ['deleteComment', `${ON_DIFF} && !commentThreadIsEmpty`, 'navigation@1'],
    ['dismissThread', 'commentController == junro', 'navigation@2'],
  ],
};
