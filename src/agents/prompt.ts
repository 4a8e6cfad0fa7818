import type { AgentTask } from './agent';

/** This prompt starts an interactive session. It has no card text and no line break, so it is safe as an argument. */
export function pointerTo(task: AgentTask): string {
  return `Read your brief in ${task.briefFile} and carry it out.`;
}
