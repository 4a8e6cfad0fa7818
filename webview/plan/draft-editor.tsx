import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { ToHost } from '../../src/protocol/messages';
import type { PreviewCard } from '../../src/protocol/preview';
import { CardPicker } from '../card-picker';
import { Icon, Select, TextField } from '../controls';
import type { GraphCard } from '../graph/layout';
import { act, choices, typedTitles, workflowName } from '../state';
import { submitTitle } from './titles';

export const editDraft = (edit: Extract<ToHost, { type: 'editDraft' }>['edit']): void =>
  act({ type: 'editDraft', edit });

export function DraftEditor({ card, cards }: { card: PreviewCard; cards: Map<string, GraphCard> }): VNode {
  const { key } = card;
  const { workflows } = choices.value;
  const title = typedTitles.value[key];
  const rename = (): void => submitTitle(key);
  const others = (): GraphCard[] => [...cards.values()].filter(({ id }) => id !== key);
  return (
    <div class="draft-editor">
      {card.body && <p class="prose">{card.body}</p>}
      {card.doneWhen.length > 0 && (
        <div>
          <span class="field-label">{t('Done when')}</span>
          <ul class="bullets">
            {card.doneWhen.map((condition) => (
              <li>{condition}</li>
            ))}
          </ul>
        </div>
      )}
      <div class="fields">
        <TextField
          label={t('Title')}
          value={title ?? card.title}
          onInput={(value) => (typedTitles.value = { ...typedTitles.value, [key]: value })}
          onSubmit={rename}
          onLeave={rename}
        />
        <Select
          label={t('Workflow')}
          value={card.workflow}
          options={workflows.map((name) => ({ value: name, label: workflowName(name) }))}
          onChange={(workflow) => editDraft({ kind: 'workflow', key, workflow })}
        />
      </div>
      <div class="links">
        <CardPicker
          label={t('Add Prerequisite')}
          icon="add"
          cards={others}
          onPick={(after) => editDraft({ kind: 'link', key, after })}
        />
        <CardPicker
          label={t('Merge With')}
          icon="fold"
          cards={others}
          onPick={(other) => editDraft({ kind: 'merge', keys: [key, other] })}
        />
        {card.steps.length > 1 && (
          <button class="link" onClick={() => editDraft({ kind: 'split', key })}>
            <Icon name="unfold" />
            {t('Split into {0} Cards', card.steps.length)}
          </button>
        )}
        <button class="link" onClick={() => editDraft({ kind: 'drop', key })}>
          <Icon name="trash" />
          {t('Drop')}
        </button>
      </div>
    </div>
  );
}
