import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { CardDetail } from '../../src/protocol/card';
import { Button, Icon } from '../controls';
import { run } from '../state';

export function CardActions({ card: { id, actions, moreActions, question } }: { card: CardDetail }): VNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <div class="buttons">
        {actions.map(({ command, label }, index) => (
          <Button
            key={command}
            look={index === 0 && !question ? 'primary' : 'secondary'}
            label={label}
            onClick={() => run(command, id)}
          />
        ))}
        <Button label={t('Ask Research')} onClick={() => run('askResearch', id)} />
        {moreActions.length > 0 && (
          <button class="link" aria-expanded={open} onClick={() => setOpen(!open)}>
            {t('More')}
            <Icon name={open ? 'chevron-up' : 'chevron-down'} />
          </button>
        )}
      </div>
      {open && moreActions.length > 0 && (
        <div class="more-actions">
          {moreActions.map(({ command, label }) => (
            <button key={command} class="row" onClick={() => run(command, id)}>
              {label}
            </button>
          ))}
        </div>
      )}
    </>
  );
}
