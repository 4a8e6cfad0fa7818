import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { LONGEST_TITLE, type Preview } from '../../src/protocol/preview';
import { Banner } from '../banner';
import { Button } from '../controls';
import { act, typedTitles } from '../state';

type Draft = Preview['draft'];

function isValid(typed: string): boolean {
  const { length } = typed.replace(/\s+/g, ' ').trim();
  return length > 0 && length <= LONGEST_TITLE;
}

function forgetTitle(key: string): void {
  const others = { ...typedTitles.value };
  delete others[key];
  typedTitles.value = others;
}

/** Renames the card to what was typed. A title that cannot be saved stays in its field, to be corrected. */
export function submitTitle(key: string): void {
  const title = typedTitles.value[key];
  if (title === undefined || !isValid(title)) return;
  act({ type: 'editDraft', edit: { kind: 'rename', key, title } });
  forgetTitle(key);
}

/** The cards whose typed title cannot be saved. While there is one, the plan cannot be saved either. */
export const refusedTitles = (draft: Draft): { key: string; number: number }[] =>
  draft.cards.flatMap(({ key }, index) => {
    const title = typedTitles.value[key];
    return title === undefined || isValid(title) ? [] : { key, number: index + 1 };
  });

export const RefusedTitles = ({ draft }: { draft: Draft }): VNode => (
  <>
    {refusedTitles(draft).map(({ key, number }) => (
      <Banner
        key={key}
        tone="error"
        text={t(
          'Card {0} needs a title of 1 to {1} characters before the plan can be saved.',
          number,
          LONGEST_TITLE,
        )}
      >
        <Button label={t('Keep the Old Title')} onClick={() => forgetTitle(key)} />
      </Banner>
    ))}
  </>
);
