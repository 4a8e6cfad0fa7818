import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { ResultView } from '../../src/protocol/card';
import { Icon } from '../controls';

/** A run's proof, with what deserves a look on top. */
export function Result({ result }: { result: ResultView }): VNode {
  const { proof, reviewer, assumptions, noticed, worthALook } = result;
  return (
    <>
      <Points name={t('Worth a look')} icon="warning" items={worthALook} />
      {proof.length > 0 && (
        <ul class="points" aria-label={t('Proof')}>
          {proof.map(({ holds, text, evidence }) => (
            <li>
              <Icon name={holds ? 'check' : 'error'} class={holds ? 'holds' : 'fails'} />
              <span class="prose">
                {!holds && <span class="unseen">{t('Not met:')} </span>}
                {text}
                {evidence && <span class="evidence quiet">{evidence}</span>}
              </span>
            </li>
          ))}
        </ul>
      )}
      {reviewer && <p class="facts">{reviewer}</p>}
      <Points name={t('Assumed')} icon="lightbulb" items={assumptions} />
      <Points name={t('Noticed')} icon="eye" items={noticed} />
    </>
  );
}

function Points({ name, icon, items }: { name: string; icon: string; items: string[] }): VNode | null {
  if (items.length === 0) return null;
  return (
    <div>
      <span class="field-label">{name}</span>
      <ul class="points" aria-label={name}>
        {items.map((text) => (
          <li>
            <Icon name={icon} />
            <span class="prose">{text}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}
