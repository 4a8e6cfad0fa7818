import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { Preview } from '../../src/protocol/preview';
import { Button } from '../controls';
import { Paged } from '../paged';
import { act } from '../state';
import { editDraft } from './draft-editor';

export function RevisionSummary({ preview }: { preview: Preview }): VNode | null {
  const { draft, notes, archived, clashes } = preview;
  if (draft.resembles)
    return (
      <div class="revision">
        <p>
          {t(
            'This resembles "{0}", which is on the board. Saving leaves that plan alone, and adds these as new cards.',
            draft.resembles.title,
          )}
        </p>
        <div class="buttons">
          <Button
            label={t('Preview as a Revision')}
            onClick={() => act({ type: 'previewAs', as: 'revision' })}
          />
        </div>
      </div>
    );
  if (!draft.revision) return null;
  return (
    <>
      <div class="revision">
        <p>
          {t(
            'This revises "{0}". New: {1}. Changed: {2}. Archived: {3}.',
            draft.revision.title,
            draft.cards.filter(({ saved }) => !saved).length,
            notes.filter(({ changes }) => changes.length > 0).length,
            archived.length,
          )}
        </p>
        <p class="quiet">{t('These are the cards as they will be on the board, with your own edits.')}</p>
        <Paged class="plain" items={archived}>
          {({ id, title }) => (
            <li key={id}>
              <span class="tag removed">{t('Archived')}</span> <span class="id">{id}</span> <del>{title}</del>
            </li>
          )}
        </Paged>
      </div>
      <Paged class="plain" items={clashes} first={5}>
        {(clash) => <Clash key={`${clash.key} ${clash.field}`} clash={clash} />}
      </Paged>
    </>
  );
}

function Clash({ clash }: { clash: Preview['clashes'][number] }): VNode {
  const { key, field, text, chosen } = clash;
  const choice = (side: 'mine' | 'plan', label: string): VNode => (
    <label>
      <input
        type="radio"
        name={`${key} ${field}`}
        checked={side === chosen}
        onChange={() => editDraft({ kind: 'choose', key, field, side })}
      />
      <span class="prose">{label}</span>
    </label>
  );
  return (
    <li class="clash">
      <div role="radiogroup" aria-label={text}>
        <p>{text}</p>
        {choice('mine', clash.mine)}
        {choice('plan', clash.plan)}
      </div>
    </li>
  );
}
