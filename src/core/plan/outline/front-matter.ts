import { blockAt, type Block } from './block';
import { readInline } from './inline';

const unquoted = (value: string): string => value.trim().replace(/^(["'])(.*)\1$/, '$2');

/** Cursor keeps a plan's tasks in the front matter's `todos`. Each becomes a checkbox that is known by its id. */
function todosIn(lines: string[]): Block[] {
  const todos: Block[] = [];
  let key = '';
  for (let at = lines.indexOf('todos:') + 1; at > 0 && /^(?:[ -]|$)/.test(lines[at] ?? '#'); at++) {
    const line = (lines[at] ?? '').trim();
    const [, dash, name, written = ''] = /^(- )?(?:(id|content|status|dependencies):)?(.*)/.exec(line) ?? [];
    const value = unquoted(written).replace(/^[>|]-?$/, '');
    if (dash && name) todos.push(blockAt('item', at + 1, { ticked: false }));
    const todo = todos.at(-1);
    if (!todo || line === '') continue;
    key = name ?? key;
    todo.end = at + 1;
    if (key === 'id') todo.tags.push(value.toLowerCase());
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

/** The YAML that a file opens with, which makes no task unless it is a list of todos. `next` is the index after it. */
export function frontMatterOf(lines: string[]): { blocks: Block[]; next: number } {
  const first = lines.findIndex(Boolean);
  const opens =
    lines[first] === '---' && /^[a-z_-]+:/.test(lines.slice(first + 1, first + 4).find(Boolean) ?? '');
  const close = opens ? lines.indexOf('---', first + 1) : -1;
  if (close < 0) return { blocks: [], next: 0 };
  return { blocks: todosIn(lines.slice(0, close)), next: close + 1 };
}
