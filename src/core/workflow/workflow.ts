import * as z from 'zod';
import { stored } from '../stored';

/** The container a card runs in. Built-in workflows and the user's own have this one form. */
export interface Workflow {
  name: string;
  purpose: string;
  edits: boolean;
  attempts: number;
  instructions: string;
  suggestWhen: string[];
  agent?: string;
  model?: string;
  /** The TAKT workflow (a name or a file) that stands for this one when TAKT is the agent. */
  takt?: string;
  source: 'builtin' | 'project' | 'takt-builtin' | 'takt-user' | 'takt-project';
}

/** Why a workflow was suggested: the rule that decided, and the card's own words that it matched. */
export const WorkflowReason = stored({ rule: z.string(), evidence: z.string() });
export type WorkflowReason = z.infer<typeof WorkflowReason>;

export interface Suggestion {
  workflow: string;
  reason: WorkflowReason;
}
