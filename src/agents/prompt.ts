import type { AgentTask } from './agent';

/** For an interactive session. It holds no card text and no line break, so it is safe in any argv. */
export function pointerTo(task: AgentTask): string {
  return `Read your brief in ${task.briefFile} and carry it out.`;
}
