import type { VNode } from 'preact';
import { planner, preview, replacing } from '../state';
import { PasteArea } from './paste-area';
import { PlanPreview } from './plan-preview';
import { PlannerBanner } from './planner-banner';

export function PlanTab(): VNode {
  const shown = preview.value;
  const busy = planner.value?.state === 'working';
  return (
    <div class="plan" inert={replacing.value}>
      <PlannerBanner />
      {shown ? <PlanPreview preview={shown} busy={busy} /> : <PasteArea busy={busy} />}
    </div>
  );
}
