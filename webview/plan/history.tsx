import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { Button } from '../controls';
import { act, previewHistory, typedTitles } from '../state';
import { submitTitle } from './titles';

function travel(type: 'undoPreview' | 'redoPreview'): void {
  // A title that is being typed is the latest edit, so it is the one to undo.
  if (type === 'undoPreview') Object.keys(typedTitles.value).forEach(submitTitle);
  act({ type });
}

function onKeyDown(event: KeyboardEvent): void {
  if (!(event.ctrlKey || event.metaKey) || event.altKey || event.key.toLowerCase() !== 'z') return;
  // A text field has an undo of its own.
  if (event.target instanceof Element && event.target.closest('vscode-text-field, vscode-text-area')) return;
  event.preventDefault();
  // The editor would otherwise get the key too, and undo the typing in a field that is not focused.
  event.stopPropagation();
  travel(event.shiftKey ? 'redoPreview' : 'undoPreview');
}

export function UndoRedo(): VNode {
  const { canUndo, canRedo } = previewHistory.value;
  useEffect(() => {
    document.addEventListener('keydown', onKeyDown);
    return () => document.removeEventListener('keydown', onKeyDown);
  }, []);
  return (
    <span class="buttons">
      <Button
        look="icon"
        icon="discard"
        label={t('Undo Edit')}
        disabled={!canUndo}
        onClick={() => travel('undoPreview')}
      />
      <Button
        look="icon"
        icon="redo"
        label={t('Redo Edit')}
        disabled={!canRedo}
        onClick={() => travel('redoPreview')}
      />
    </span>
  );
}
