import { isAbsolute, relative } from 'node:path';
import * as z from 'zod';
import type { AgentEvent } from '../core/run/events';
import { shellEvent } from './shell';

const ACTIONS = ['read', 'search', 'edit', 'command'] as const;
/** Maps each kind of action to a CLI's names for its tools. */
export type ToolTable = Record<(typeof ACTIONS)[number], string[]>;

export const ToolInput = z.record(z.string(), z.string().optional().catch(undefined)).catch({});
export type ToolInput = z.infer<typeof ToolInput>;

export function toolEvent(tools: ToolTable, name: string, input: ToolInput, folder: string): AgentEvent {
  const action = ACTIONS.find((kind) => tools[kind].includes(name));
  if (!action) return { type: 'tool', action: 'other', target: name };
  if (action === 'command') return shellEvent(input.command ?? name);
  const path = input.file_path ?? input.notebook_path ?? input.dir_path;
  const target = input.pattern ?? input.query ?? input.url ?? (path ? shortPath(path, folder) : name);
  return { type: 'tool', action, target };
}

/** The event to give if this call is refused. Only commands and edits have one. */
export function refusalOf(call: AgentEvent, { command }: ToolInput): AgentEvent | undefined {
  if (command) return { type: 'denied', command };
  return call.type === 'tool' && call.action === 'edit'
    ? { type: 'denied-edit', path: call.target }
    : undefined;
}

/** Makes a path inside the folder relative, since the worktree's own path tells the reader nothing. */
export function shortPath(path: string, folder: string): string {
  const inside = isAbsolute(path) ? relative(folder, path) : path;
  return inside.startsWith('..') ? path : inside || '.';
}
