import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { RunView } from '../../src/protocol/card';
import { post } from '../host';
import { GroupIcon } from '../marks';
import { Elapsed, moment } from '../time';
import { LongTextFold } from './long-text-fold';
import { Result } from './result';

const LOOKS = { live: 'running', good: 'done', bad: 'attention' } as const;

export function RunItem({ id, run }: { id: string; run: RunView }): VNode {
  const runId = run.id;
  const gist = useRef<HTMLParagraphElement>(null);
  useEffect(() => {
    if (!run.unread || !gist.current) return undefined;
    const observer = new IntersectionObserver((entries) => {
      if (entries.some(({ isIntersecting }) => isIntersecting)) post({ type: 'inView', runId });
    });
    observer.observe(gist.current);
    return () => observer.disconnect();
  }, [run.unread, runId]);
  return (
    <div class="run">
      <p class="run-head">
        <GroupIcon group={LOOKS[run.tone]} withYou={run.withYou} />
        <strong>{run.outcome}</strong>
        {run.unread && <span class="tag changed">{t('Unread')}</span>}
        <span class="quiet">{moment(run.startedAt)}</span>
      </p>
      <p class="facts">
        <span>{run.facts}</span>
        <Elapsed from={run.startedAt} to={run.endedAt} />
      </p>
      {run.ending && (
        <p class="prose" ref={gist}>
          {run.ending}
        </p>
      )}
      <Result result={run.result} />
      {run.output && (
        <details class="long-text">
          <summary>{t('Output')}</summary>
          <pre tabIndex={0} role="group" aria-label={t('Output')}>
            {run.output}
          </pre>
        </details>
      )}
      {run.tone !== 'live' && <LongTextFold label={t('Report')} longText={{ kind: 'report', id, runId }} />}
      {run.hasDiff && <LongTextFold label={t('Diff')} longText={{ kind: 'diff', id, runId }} />}
      <LongTextFold label={t('Brief')} longText={{ kind: 'brief', id, runId }} version={run.outcome} />
    </div>
  );
}
