import { blockAt, type Block } from './block';
import { readInline } from './inline';

const unquoted = (value: string): string => value.trim().replace(/^(["'])(.*)\1$/, '$2');

/** Cursor keeps a plan's tasks in the front matter's `todos`. Each becomes a checkbox that is known by its id. */
function todosIn(lines: string[]): Block[] {
  const todos: Block[] = [];
  let key = '';
  for (
    let at = lines.findIndex((line) => /^todos:$/i.test(line)) + 1;
    at > 0 && /^(?:[ -]|$)/.test(lines[at] ?? '#');
    at++
  ) {
    const line = (lines[at] ?? '').trim();
    const [, dash, name, written = ''] = /^(- )?(?:(id|content|status|dependencies):)?(.*)/i.exec(line) ?? [];
    const value = unquoted(written).replace(/^[>|]-?$/, '');
    if (dash && name) todos.push(blockAt('item', at + 1, { ticked: false, declared: true }));
    const todo = todos.at(-1);
    if (!todo || line === '') continue;
    key = name?.toLowerCase() ?? key;
    todo.end = at + 1;
    if (key === 'id') todo.slug = value.toLowerCase();
    else if (key === 'status') todo.ticked = /^(?:completed|done)$/i.test(value);
    else if (key === 'content') {
      const { title, text } = readInline(`${todo.text} ${value}`);
      Object.assign(todo, { title, text });
    } else if (value !== '')
      todo.children.push(
        blockAt('text', at + 1, readInline(`dependencies: ${value.replace(/["'[\]]/g, '')}`)),
      );
  }
  return todos;
}

/** Reads the YAML at the top of a file, which may follow a title. It yields tasks only if it has a list of todos. */
export function frontMatterOf(lines: string[]): { open: number; close: number; todos: Block[] } | undefined {
  const open = lines.slice(0, 8).indexOf('---');
  const close = open < 0 ? -1 : lines.indexOf('---', open + 1);
  const inside = lines.slice(open + 1, Math.max(close, 0)).filter(Boolean);
  const isYaml =
    /^[a-z_-]+:/i.test(inside[0] ?? '') && inside.every((line) => /^(?:[a-z_-]+:|[ -])/i.test(line));
  const todos = isYaml ? todosIn(lines.slice(0, close)) : [];
  // Further down, "Goal: …" between two rules is ordinary text.
  return isYaml && (todos.length > 0 || open === lines.findIndex(Boolean))
    ? { open, close, todos }
    : undefined;
}
