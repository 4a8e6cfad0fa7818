import * as z from 'zod';
import type { AgentEvent } from '../../core/run/events';
import { shellEvent } from '../shell';
import { shortPath } from '../tools';

const text = z.string().optional().catch(undefined);
const places = z.array(z.object({ path: text })).catch([]);

/** The protocol leaves a tool's input to the agent. These are the names in use. */
const Input = z.object({
  command: z
    .union([z.string(), z.array(z.string()).transform(commandLine)])
    .optional()
    .catch(undefined),
  cwd: text,
  workdir: text,
  path: text,
  filePath: text,
  file_path: text,
  pattern: text,
  query: text,
  url: text,
});

/** A tool call as it is announced, updated or asked about. Each of those may leave out what an earlier one said. */
export const ToolCall = z
  .object({
    toolCallId: z.string(),
    kind: text,
    status: text,
    name: text,
    title: text,
    locations: places,
    content: places,
    rawInput: Input.catch({}),
  })
  .transform(({ toolCallId, kind, status, name, title, locations, content, rawInput: input }) => ({
    id: toolCallId,
    kind: kind === 'other' ? undefined : kind,
    status,
    name: name ?? title,
    command: input.command,
    cwd: input.workdir ?? input.cwd,
    subject: input.pattern ?? input.query ?? input.url,
    paths: [
      ...[...locations, ...content].map(({ path }) => path),
      input.path,
      input.filePath,
      input.file_path,
    ]
      .filter((path) => path !== undefined)
      .filter(Boolean),
  }));
export type ToolCall = z.infer<typeof ToolCall>;

function commandLine(argv: string[]): string {
  const [shell = '', flag = '', script = ''] = argv;
  if (argv.length === 3 && /^(?:(?:\/usr)?\/bin\/)?(?:ba|z)?sh$/.test(shell) && /^-l?c$/.test(flag))
    return script;
  return argv
    .map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`))
    .join(' ');
}

export function updated(known: ToolCall | undefined, update: ToolCall): ToolCall {
  const given = Object.fromEntries(Object.entries(update).filter(([, value]) => value !== undefined));
  return { ...update, ...known, ...given, paths: [...new Set([...(known?.paths ?? []), ...update.paths])] };
}

const ACTIONS = new Map<string | undefined, 'read' | 'search' | 'edit'>([
  ['read', 'read'],
  ['fetch', 'read'],
  ['search', 'search'],
  ['edit', 'edit'],
  ['delete', 'edit'],
  ['move', 'edit'],
]);

export const isEdit = ({ kind }: ToolCall): boolean => ACTIONS.get(kind) === 'edit';

export function eventOf(
  { kind, name = '', command, subject, paths: [path] }: ToolCall,
  folder: string,
): AgentEvent {
  if (kind === 'execute') return shellEvent(command ?? name);
  const action = ACTIONS.get(kind);
  if (!action) return { type: 'tool', action: 'other', target: name };
  return { type: 'tool', action, target: subject ?? (path ? shortPath(path, folder) : name) };
}
