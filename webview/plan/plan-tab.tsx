import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { Banner } from '../banner';
import { Button } from '../controls';
import { act, preview, refining } from '../state';
import { PasteArea } from './paste-area';
import { PlanPreview } from './plan-preview';

export function PlanTab(): VNode {
  const shown = preview.value;
  const activity = refining.value;
  const busy = activity !== undefined;
  return (
    <div class="plan">
      {busy && (
        <Banner
          tone="info"
          icon="loading codicon-modifier-spin"
          text={t('Refining with your agent: {0}', activity)}
        >
          <Button label={t('Cancel')} onClick={() => act({ type: 'cancelRefine' })} />
        </Banner>
      )}
      {shown ? <PlanPreview preview={shown} busy={busy} /> : <PasteArea busy={busy} />}
    </div>
  );
}
