import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { Button, TextField } from '../controls';
import { act, pasted } from '../state';
import { UndoRedo } from './history';
import { markdownOf } from './markdown';

function pasteAsMarkdown(event: ClipboardEvent): void {
  const markdown = markdownOf(event.clipboardData?.getData('text/html') ?? '');
  const [field] = event.composedPath();
  if (markdown === undefined || !(field instanceof HTMLTextAreaElement)) return;
  event.preventDefault();
  field.setRangeText(markdown, field.selectionStart, field.selectionEnd, 'end');
  pasted.value = field.value;
}

export function PasteArea({ busy }: { busy: boolean }): VNode {
  const text = pasted.value;
  const disabled = text.trim() === '';
  const split = (): void => act({ type: 'split', text });
  return (
    <div class="paste">
      <div class="paste-heading">
        <h1>{t('Split a plan into cards')}</h1>
        <UndoRedo />
      </div>
      <p class="quiet">
        {t('Paste from a chat, a web page or a document. You see the cards before anything is saved.')}
      </p>
      <TextField
        label={t('Plan text')}
        rows={16}
        value={text}
        onInput={(value) => (pasted.value = value)}
        onPaste={pasteAsMarkdown}
        onSubmit={split}
      />
      <div class="buttons">
        <Button look="primary" label={t('Split into Cards')} disabled={disabled} onClick={split} />
        <Button
          icon="sparkle"
          label={t('Refine with Agent')}
          disabled={disabled || busy}
          onClick={() => act({ type: 'refine', text })}
        />
      </div>
      <p class="quiet">
        {t(
          'Splitting works offline. Refining is a paid call: your agent reads the repository, and also finds the tasks in a text with no list.',
        )}
      </p>
    </div>
  );
}
