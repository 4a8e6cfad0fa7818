import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { Bar, TimelineView } from '../../src/protocol/review';
import { Paged } from '../paged';
import { select } from '../state';
import { moment } from '../time';

export function showTimeline(): void {
  const section = document.getElementById('timeline');
  section?.focus({ preventScroll: true });
  section?.scrollIntoView({ block: 'start' });
}

/** One row for each card, on one axis of time. The words under a row say all that its bars do. */
export function Timeline({ timeline: { from, to, facts, rows } }: { timeline: TimelineView }): VNode {
  const share = (ms: number): string => `${(100 * ms) / Math.max(1, to - from)}%`;
  const names: Record<Bar['kind'], string> = {
    done: t('Finished'),
    stopped: t('Not finished'),
    running: t('Running'),
    prerequisite: t('Waiting for a prerequisite'),
    slot: t('Waiting for a slot'),
    person: t('Waiting for you'),
  };
  const used = new Set<string>(rows.flatMap(({ bars }) => bars.map(({ kind }) => kind)));
  return (
    <section id="timeline" class="lane timeline" tabIndex={-1} aria-label={t('Timeline')}>
      <h2>
        {t('Timeline')}
        <span class="facts">{facts}</span>
      </h2>
      <p class="facts" aria-hidden="true">
        {Object.entries(names)
          .filter(([kind]) => used.has(kind))
          .map(([kind, name]) => (
            <span class="mark">
              <span class={`bar ${kind}`} />
              {name}
            </span>
          ))}
      </p>
      <p class="timeline-row facts">
        <span class="timeline-axis">
          <span>{moment(from)}</span>
          <span>{moment(to)}</span>
        </span>
      </p>
      <Paged class="plain" items={rows}>
        {({ id, title, cost, bars }) => (
          <li key={id}>
            <button class="timeline-row row" onClick={() => select(id)}>
              <span class="clipped" title={title}>
                <span class="id">{id}</span> {title}
              </span>
              <span class="timeline-bars" aria-hidden="true">
                {bars.map((bar) => (
                  <span
                    class={`bar ${bar.kind}`}
                    title={bar.text}
                    style={{ left: share(bar.from - from), width: share(bar.to - bar.from) }}
                  />
                ))}
              </span>
              <span class="timeline-cost">{cost}</span>
              <span class="timeline-words quiet">{bars.map(({ text }) => text).join(' → ')}</span>
            </button>
          </li>
        )}
      </Paged>
    </section>
  );
}
