import { type Signal, signal } from '@preact/signals';
import * as z from 'zod';
import type { ToHost } from '../src/protocol/messages';

const editor = acquireVsCodeApi<Record<string, unknown>>();

// Otherwise zod tries `new Function`, which the content security policy forbids.
z.config({ jitless: true });

// The editor forgets a closed tab's state, so a new page starts from the copy that the extension stored.
if (!editor.getState()) {
  const kept = document.querySelector<HTMLMetaElement>('meta[name="kept"]')?.content ?? '{}';
  editor.setState(z.record(z.string(), z.unknown()).parse(JSON.parse(decodeURIComponent(kept))));
}

export const post = (message: ToHost): void => editor.postMessage(message);

/** A signal that the editor keeps across reloads. A value that an earlier release kept in another form is dropped. */
export function remembered<T>(key: string, schema: z.ZodType<T>, initial: T): Signal<T> {
  const state = signal(schema.safeParse(editor.getState()?.[key]).data ?? initial);
  state.subscribe((value) => editor.setState({ ...editor.getState(), [key]: value }));
  return state;
}

/** A remembered signal for the person's unsaved work, which also outlasts the closing of the tab. */
export function unsaved<T>(key: string, schema: z.ZodType<T>, initial: T): Signal<T> {
  const state = remembered(key, schema, initial);
  // Sent as bytes, a large preview costs the extension host no time to parse.
  state.subscribe((value) =>
    post({ type: 'keep', key, value: new TextEncoder().encode(JSON.stringify(value)) }),
  );
  return state;
}
