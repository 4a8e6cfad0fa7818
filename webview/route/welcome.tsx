import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { Banner } from '../banner';
import { Button, Icon } from '../controls';
import { run, tab } from '../state';

export const Welcome = ({ trouble }: { trouble?: string }): VNode =>
  trouble ? (
    <div class="empty">
      <Banner tone="error" text={trouble} />
    </div>
  ) : (
    <div class="empty">
      <Icon name="milestone" />
      <h1>{t('No cards yet')}</h1>
      <p class="quiet">
        {t(
          'Copy a plan from a chat. Junro splits it into cards, finds what waits for what, and runs the ready ones side by side.',
        )}
      </p>
      <div class="buttons">
        <Button look="primary" label={t('Split Plan from Clipboard')} onClick={() => run('splitClipboard')} />
        <Button label={t('Paste a Plan')} onClick={() => (tab.value = 'plan')} />
        <Button label={t('Add Card')} onClick={() => run('addCard')} />
      </div>
    </div>
  );
