import { config } from '@vscode/l10n';
import type { ToPanel } from '../src/protocol/messages';
import { forgetSaved } from './card/typing';
import * as state from './state';

export function receive(message: ToPanel): void {
  switch (message.type) {
    case 'setup':
      if (message.bundle) config({ contents: message.bundle });
      return state.root.set(message.root);
    case 'show':
      if (message.id) state.select(message.id);
      state.refusal.set(undefined);
      // The plan has no room for a card's detail.
      return state.tab.set(message.tab ?? (state.tab.value === 'plan' ? 'route' : state.tab.value));
    case 'board':
      return state.board.set({
        ...message.board,
        byId: new Map(message.board.cards.map((card) => [card.id, card])),
      });
    case 'choices':
      return state.choices.set(message.choices);
    case 'activity':
      return state.activity.set(message.activity);
    case 'card':
      if (message.card?.id !== state.detail.value?.id) state.longTexts.set({});
      return state.detail.set(message.card);
    case 'edited':
      return forgetSaved(message.id, message.changes);
    case 'longText':
      return state.longTexts.set({
        ...state.longTexts.value,
        [state.longTextKey(message.longText)]: message.text,
      });
    case 'preview':
      if (message.preview?.draft.text !== state.preview.value?.draft.text) {
        state.selectedKey.set(undefined);
        state.typedTitles.set({});
      }
      return state.preview.set(message.preview);
    case 'unsplit':
      return state.pasted.set(message.text);
    case 'refining':
      return state.refining.set(message.activity);
    case 'undoable':
      return state.undoable.set(message.cards);
    case 'refused':
      return state.refusal.set(message);
  }
}
