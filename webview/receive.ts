import { config } from '@vscode/l10n';
import type { ToPanel } from '../src/protocol/messages';
import { forgetSaved } from './card/typing';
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
      if (message.preview?.draft.text !== state.preview.value?.draft.text) {
        state.selectedKey.value = undefined;
        state.typedTitles.value = {};
      }
      state.preview.value = message.preview;
      return;
    case 'unsplit':
      state.pasted.value = message.text;
      return;
    case 'refining':
      state.refining.value = message.activity;
      return;
    case 'undoable':
      state.undoable.value = message.cards;
      return;
    case 'refused':
      state.refusal.value = message;
      return;
  }
}
