import { t } from '@vscode/l10n';
import type { ComponentChildren, VNode } from 'preact';
import { findReferences, type ReviewCard } from '../../src/protocol/review';
import { Icon } from '../controls';
import { act } from '../state';

/** What one run did, what deserves a look, and why it can be believed. */
export function ReviewResult({ id, result }: { id: string; result: ReviewCard['results'][number] }): VNode {
  const { runId, summary, worthALook, proof, assumptions, noticed, facts, reviewer } = result;
  const linked = (text: string): ComponentChildren => {
    const references = findReferences(text);
    const parts = references.flatMap(({ path, line, start, end }, index) => [
      text.slice(references[index - 1]?.end ?? 0, start),
      <button class="link cited" onClick={() => act({ type: 'openLine', cited: { id, runId, path, line } })}>
        {text.slice(start, end)}
      </button>,
    ]);
    return [...parts, text.slice(references.at(-1)?.end ?? 0)];
  };
  const point = (icon: string) => (text: string) => (
    <li>
      <Icon name={icon} />
      <span class="prose">{linked(text)}</span>
    </li>
  );
  const proofPoints = proof.map(({ holds, text, evidence }) => (
    <li>
      <Icon name={holds ? 'check' : 'error'} class={holds ? 'holds' : 'fails'} />
      <span class="prose">
        {!holds && <span class="unseen">{t('Not met:')} </span>}
        {text}
        {evidence && <span class="quiet"> — {linked(evidence)}</span>}
      </span>
    </li>
  ));
  const parts = [
    { name: t('Worth a look'), points: worthALook.map(point('warning')) },
    { name: t('Proof'), points: proofPoints },
    { name: t('Assumed'), points: assumptions.map(point('lightbulb')) },
    { name: t('Noticed'), points: noticed.map(point('eye')) },
  ].filter(({ points }) => points.length > 0);
  return (
    <>
      {summary && <p class="prose">{linked(summary)}</p>}
      {parts.length > 0 && (
        <dl class="review-points">
          {parts.map(({ name, points }) => (
            <div key={name}>
              <dt class="quiet">{name}</dt>
              <dd>
                <ul class="points">{points}</ul>
              </dd>
            </div>
          ))}
        </dl>
      )}
      <p class="facts">{[facts, reviewer].filter(Boolean).join(' · ')}</p>
    </>
  );
}
