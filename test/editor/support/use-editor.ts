import { afterAll, afterEach, beforeAll } from 'vitest';
import type { ServerOptions } from '../../../scripts/editor/server';
import { Editor } from './editor';

/** One editor for all the tests of a file. A test that fails leaves a screenshot of every window. */
export function useEditor(options: ServerOptions = {}): () => Editor {
  let editor: Editor;
  beforeAll(async () => {
    editor = await Editor.start(options);
  });
  // This comes before the test's own clean-up, which removes the project that the windows show.
  afterEach(async ({ task }) => {
    if (task.result?.state !== 'fail') return;
    for (const [index, window] of editor.windows().entries())
      await window.screenshot(`failed ${task.name.slice(0, 80)} ${index + 1}`);
  });
  afterAll(() => editor?.stop());
  return () => editor;
}
