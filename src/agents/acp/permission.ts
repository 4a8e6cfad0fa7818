import { lstat, realpath } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import type { AgentTask } from '../agent';
import { HARMLESS, isAllowedCommand } from '../allowed-command';
import { isEdit, type ToolCall } from './tool-call';

type Rights = Pick<AgentTask, 'folder' | 'readable' | 'edits' | 'allowedCommands' | 'mcp'>;

/** Agents name an MCP tool `junro_get_card`, `mcp__junro__get_card`, `junro/get_card` or `get_card (junro MCP Server)`. */
const JUNRO_TOOL = /^(?:(?:mcp[_.]+)?junro[_./]+\w+|\w+ \(junro MCP Server\))$/;

/** Answers an agent's request as the built-in agents' settings would. What is not understood is refused. */
export async function isPermitted(call: ToolCall, task: Rights): Promise<boolean> {
  const { folder, readable, edits } = task;
  const readsInside = (): Promise<boolean> => areInside(call.paths, readable ? [folder, readable] : [folder]);
  if (isEdit(call)) return edits && call.paths.length > 0 && areInside(call.paths, [folder], '.git');
  if (call.kind === 'read' || call.kind === 'search') return readsInside();
  if (call.kind === 'fetch') return !edits;
  if (call.kind === 'think') return true;
  if (call.command === undefined && task.mcp && JUNRO_TOOL.test(call.name ?? '')) return true;
  if (call.kind !== 'execute' || !(await areInside(call.cwd ? [call.cwd] : [], [folder]))) return false;
  const allowed = edits ? task.allowedCommands : [];
  // A title may be a mere description, so it counts only when it is one of the project's commands to the letter.
  if (call.command === undefined) return allowed.includes(call.name ?? '');
  return isAllowedCommand(call.command, (await readsInside()) ? [...allowed, ...HARMLESS] : allowed);
}

/** A relative path starts at the first of the folders. `except` is a name that the path must not go through. */
async function areInside(paths: string[], folders: string[], except?: string): Promise<boolean> {
  const roots = await Promise.all(folders.map(followLinks));
  // `join` would drop a `..` before the link in front of it has been followed.
  const targets = await Promise.all(
    paths.map((path) => followLinks(isAbsolute(path) ? path : `${folders[0]}${sep}${path}`)),
  );
  const holds = (root: string | undefined, target: string | undefined): boolean => {
    if (!root || !target) return false;
    const way = relative(root, target);
    return !isAbsolute(way) && !way.split(sep).some((name) => name === '..' || name.toLowerCase() === except);
  };
  return targets.every((target) => roots.some((root) => holds(root, target)));
}

/** Where a path leads, though its end may not exist yet. Undefined if it goes through a broken link. */
async function followLinks(path: string): Promise<string | undefined> {
  const real = await realpath(path).catch(() => undefined);
  if (real || dirname(path) === path || (await lstat(path).catch(() => undefined))) return real;
  const parent = await followLinks(dirname(path));
  return parent && join(parent, basename(path));
}
