import { t } from '@vscode/l10n';
import type { Clash } from '../../core/plan/draft';

/** What the person and the plan both changed, and what each choice gives. */
export function wordClash({ key, field, mine, plan }: Clash): { text: string; mine: string; plan: string } {
  const versions = { mine: t('Yours: {0}', mine), plan: t("The plan's: {0}", plan) };
  switch (field) {
    case 'title':
      return { text: t('You and the plan both changed the title of {0}.', key), ...versions };
    case 'body':
      return { text: t('You and the plan both changed the goal of {0}.', key), ...versions };
    case 'dropped':
      return {
        text: t('You dropped "{0}", and the plan has changed that step.', plan),
        mine: t('Leave it out'),
        plan: t('Bring it back'),
      };
    case 'removed':
      return {
        text: t('You edited "{0}", and the plan no longer has that step.', mine),
        mine: t('Keep the card'),
        plan: t('Archive the card'),
      };
  }
}
