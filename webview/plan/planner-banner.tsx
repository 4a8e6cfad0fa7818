import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { PlannerAnswer } from '../../src/protocol/preview';
import { Banner } from '../banner';
import { Button } from '../controls';
import { act, planner } from '../state';

const answer = (answer: PlannerAnswer) => (): void => act({ type: 'answerPlanner', answer });

/** Where the planner stands. It never hides the preview, and never stops the person from editing or saving. */
export function PlannerBanner(): VNode | null {
  const now = planner.value;
  const close = <Button look="icon" icon="close" label={t('Close')} onClick={answer('dismiss')} />;
  switch (now?.state) {
    case undefined:
      return null;
    case 'asking':
      return (
        <Banner
          tone="info"
          icon="sparkle"
          text={t(
            '{0} can read the repository and improve each new plan, so that more cards run side by side. Each time is a paid call on your account.',
            now.agent,
          )}
        >
          <Button label={t('Improve My Plans')} onClick={answer('agree')} />
          <Button label={t('Not Now')} onClick={answer('dismiss')} />
          <Button label={t('Never')} onClick={answer('never')} />
        </Banner>
      );
    case 'working':
      return (
        <div class="one-line">
          <Banner
            tone="info"
            icon="loading codicon-modifier-spin"
            text={t('{0} is improving the plan: {1}', now.agent, now.activity)}
          >
            <Button label={t('Cancel')} onClick={answer('dismiss')} />
          </Banner>
        </div>
      );
    case 'offered':
      return (
        <Banner
          tone="info"
          icon="sparkle"
          text={t(
            '{0} has finished its plan (cards: {1}). Your own work is unchanged.',
            now.agent,
            now.cards,
          )}
        >
          <Button label={t('Preview Its Cards')} onClick={answer('take')} />
          {close}
        </Banner>
      );
    case 'failed':
      return (
        <Banner tone="info" text={t('{0} did not improve the plan. {1}', now.agent, now.reason)}>
          {close}
        </Banner>
      );
  }
}
