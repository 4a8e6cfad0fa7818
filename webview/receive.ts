import { config } from '@vscode/l10n';
import type { ToPanel } from '../src/protocol/messages';
import type { Preview } from '../src/protocol/preview';
import { forgetSaved } from './card/typing';
import { post } from './host';
import * as state from './state';

export function receive(message: ToPanel): void {
  switch (message.type) {
    case 'setup':
      if (message.bundle) config({ contents: message.bundle });
      state.root.value = message.root;
      return;
    case 'show':
      // In a narrow panel a card's detail would hide the review.
      if (message.id || message.tab === 'review') state.select(message.id);
      state.refusal.value = undefined;
      // The plan has no room for a card's detail.
      state.tab.value = message.tab ?? (state.tab.value === 'plan' ? 'route' : state.tab.value);
      return;
    case 'board':
      state.board.value = {
        ...message.board,
        byId: new Map(message.board.cards.map((card) => [card.id, card])),
      };
      return;
    case 'review':
      state.review.value = message.review;
      return;
    case 'choices':
      state.choices.value = message.choices;
      return;
    case 'activity':
      state.activity.value = message.activity;
      return;
    case 'card':
      if (message.card?.id !== state.detail.value?.id) state.longTexts.value = {};
      state.detail.value = message.card;
      return;
    case 'edited':
      return forgetSaved(message.id, message.changes);
    case 'longText':
      state.longTexts.value = {
        ...state.longTexts.value,
        [state.longTextKey(message.longText)]: message.text,
      };
      return;
    case 'preview':
      if (!message.preview || (state.preview.value && !hasSameSource(message.preview, state.preview.value))) {
        state.selectedKey.value = undefined;
        state.typedTitles.value = {};
      }
      state.preview.value = message.preview;
      return;
    case 'unsplit':
      state.pasted.value = message.text;
      return;
    case 'previewHistory':
      state.previewHistory.value = message;
      return;
    case 'planner':
      state.planner.value = message.planner;
      state.replacing.value = false;
      return;
    case 'planned':
      state.replacing.value = Object.keys(state.typedTitles.value).length === 0;
      return post({ type: 'takeIfUntouched', typing: !state.replacing.value });
    case 'undoable':
      state.undoable.value = message.cards;
      return;
    case 'refused':
      state.refusal.value = message;
      return;
  }
}

/** A key names the same card only among drafts that come from one reading of one text. */
const hasSameSource = ({ draft: a }: Preview, { draft: b }: Preview): boolean =>
  a.text === b.text && a.level === b.level && a.planner === b.planner && !a.revision === !b.revision;
