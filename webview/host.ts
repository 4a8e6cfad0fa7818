import * as z from 'zod';
import type { ToHost } from '../src/protocol/messages';
import { Cell } from './cell';

const editor = acquireVsCodeApi<Record<string, unknown>>();

// Otherwise zod tries `new Function`, which the content security policy forbids.
z.config({ jitless: true });

export const post = (message: ToHost): void => editor.postMessage(message);

/** A cell that the editor keeps across reloads. What an earlier release kept in another form is dropped. */
export function remembered<T>(key: string, schema: z.ZodType<T>, initial: T): Cell<T> {
  const cell = new Cell(schema.safeParse(editor.getState()?.[key]).data ?? initial);
  cell.listen((value) => editor.setState({ ...editor.getState(), [key]: value }));
  return cell;
}
