import { diagnose } from './diagnosis';
import type { AgentResult } from './events';
import { gistOf } from './report';
import type { RunEnd } from './run';
import { readSignal } from './signal';

/**
 * How a run ends on the agent's session alone. Undefined means that there is work for the checks to judge:
 * neither an exit code nor the agent's word makes a card done.
 */
export function verdictOn(
  result: AgentResult,
  work: { edits: boolean; changed: boolean },
): RunEnd | undefined {
  const { report, signal } = readSignal(result.answer);
  const summary = gistOf(report);
  if (result.ending === 'stopped') return { outcome: 'interrupted', cause: { kind: 'stopped' } };
  if (result.ending === 'killed') return { outcome: 'interrupted', cause: { kind: 'runner-died' } };
  if (result.ending === 'timed_out') return { outcome: 'timed_out', summary };
  if (result.ending === 'failed') {
    const { kind = 'other', message = '' } = result.failure ?? {};
    return {
      outcome: 'failed',
      summary,
      cause: { kind: kind === 'other' ? 'agent' : kind, detail: message },
    };
  }

  if (signal?.outcome === 'premise_broken') {
    const { outcome, ...proposal } = signal;
    const { title, body, first, after, archive } = proposal;
    // Applying a proposal that changes nothing would only send the same card out again.
    const changes = title || body || archive || first.length + after.length > 0;
    return { outcome, summary: gistOf(proposal.reason) || summary, proposal: changes ? proposal : undefined };
  }
  const [refused] = result.denied;
  const noMeans = (missing: string, command?: string): RunEnd => ({
    outcome: 'no_means',
    summary,
    cause:
      refused && work.edits
        ? { kind: 'denied', command: refused }
        : { kind: 'missing', detail: missing, command },
  });
  if (signal?.outcome === 'no_means') return noMeans(signal.missing, signal.command);
  if (work.changed && !signal) return undefined;

  const diagnosis = work.changed ? undefined : diagnose({ ...result, answer: report });
  if (diagnosis?.kind === 'no_means') return noMeans(diagnosis.missing, diagnosis.command);
  if (diagnosis?.kind === 'never_looked' || (signal && result.looked === false)) {
    return { outcome: 'never_looked', summary };
  }
  if (diagnosis) return { outcome: 'report_only', summary, cause: { kind: 'unknown' } };
  if (!work.edits)
    return report.trim() ? { outcome: 'reported', summary } : { outcome: 'failed', cause: { kind: 'agent' } };
  if (signal) return { outcome: 'report_only', summary };
  return refused ? noMeans('') : { outcome: 'review', summary, cause: { kind: 'no-diff' } };
}
