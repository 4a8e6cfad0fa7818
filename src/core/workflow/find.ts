import { refuse } from '../refusal';
import type { Workflow } from './workflow';

export function findWorkflow(workflows: readonly Workflow[], name: string): Workflow {
  return (
    workflows.find((workflow) => workflow.name === name) ??
    refuse({ kind: 'unknown-workflow', name, known: workflows.map((workflow) => workflow.name) })
  );
}
