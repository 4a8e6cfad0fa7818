import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { CardDetail, CardEdit } from '../../src/protocol/card';
import { Button, Icon, Select, TextField } from '../controls';
import { act, choices, typed, workflowName } from '../state';
import { changesOf, revertTyped, type TextFieldName, textOf, typeInto } from './typing';

function save(id: string): void {
  const own = typed.value[id];
  if (own) act({ type: 'edit', id, changes: changesOf(own) });
}

export function SaveBar({ id }: { id: string }): VNode | null {
  if (!typed.value[id]) return null;
  return (
    <div class="buttons save-bar">
      <Button look="primary" label={t('Save')} onClick={() => save(id)} />
      <Button label={t('Cancel')} onClick={() => revertTyped(id)} />
      <span class="quiet">{t('Not saved yet')}</span>
    </div>
  );
}

export function CardForm({ card }: { card: CardDetail }): VNode {
  const own = typed.value[card.id];
  const { workflows, agents } = choices.value;
  const edit = (changes: CardEdit): void => act({ type: 'edit', id: card.id, changes });
  const named = (names: string[]): { value: string; label: string }[] =>
    names.map((name) => ({ value: name, label: name }));

  const field = (name: TextFieldName, label: string, rows?: number, placeholder?: string): VNode => {
    const [saved = '', mine] = [textOf(card, name), own?.[name]];
    return (
      <>
        <TextField
          label={label}
          rows={rows}
          placeholder={placeholder}
          value={mine?.text ?? saved}
          onInput={(text) => typeInto(card, name, text)}
          onSubmit={() => save(card.id)}
        />
        {mine && mine.base !== saved && mine.text !== saved && (
          <p class="remark" role="status">
            <Icon name="warning" />
            <span>{t('Changed elsewhere while you were typing. Saving replaces: {0}', saved)}</span>
          </p>
        )}
      </>
    );
  };
  return (
    <section class="form">
      {field('title', t('Title'))}
      {field('body', t('Goal'), 5)}
      {field('doneWhen', t('Done when'), 2, t('One condition a line'))}
      <div class="fields even">
        <Select
          label={t('Workflow')}
          value={card.workflow}
          options={workflows.map((name) => ({ value: name, label: workflowName(name) }))}
          onChange={(workflow) => edit({ workflow })}
        />
        <Select
          label={t('Agent')}
          value={card.agent}
          options={[{ value: '', label: t('Default') }, ...named(agents)]}
          onChange={(agent) => edit({ agent })}
        />
      </div>
      {card.workflowReason && <p class="quiet">{t('Suggested workflow: {0}', card.workflowReason)}</p>}
    </section>
  );
}
