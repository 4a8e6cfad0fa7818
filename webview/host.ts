import * as z from 'zod';
import type { ToHost } from '../src/protocol/messages';
import { Cell } from './cell';

const editor = acquireVsCodeApi<Record<string, unknown>>();

// Otherwise zod tries `new Function`, which the content security policy forbids.
z.config({ jitless: true });

// The editor forgets the state of a tab that is closed, so a new page starts from what the host kept of the last.
if (!editor.getState()) {
  const kept = document.querySelector<HTMLMetaElement>('meta[name="kept"]')?.content ?? '{}';
  editor.setState(z.record(z.string(), z.unknown()).parse(JSON.parse(decodeURIComponent(kept))));
}

export const post = (message: ToHost): void => editor.postMessage(message);

/** A cell that the editor keeps across reloads. What an earlier release kept in another form is dropped. */
export function remembered<T>(key: string, schema: z.ZodType<T>, initial: T): Cell<T> {
  const cell = new Cell(schema.safeParse(editor.getState()?.[key]).data ?? initial);
  cell.listen((value) => editor.setState({ ...editor.getState(), [key]: value }));
  return cell;
}

/** A remembered cell for the person's unsaved work, which also outlasts the closing of the tab. */
export function unsaved<T>(key: string, schema: z.ZodType<T>, initial: T): Cell<T> {
  const cell = remembered(key, schema, initial);
  const keep = (value: T): void => post({ type: 'keep', key, value });
  keep(cell.value);
  cell.listen(keep);
  return cell;
}
