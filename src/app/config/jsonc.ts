import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { applyEdits, modify, parse, type ParseError, printParseErrorCode } from 'jsonc-parser';
import { refuse } from '../../core/refusal';
import { readText } from '../read-text';

/** Allows comments and trailing commas, as the editor's settings do. Returns undefined for a missing or empty file. */
export async function readJsonc(file: string): Promise<unknown> {
  return parseOrRefuse((await readText(file)) ?? '', file);
}

/** Sets the keys of the object at `path`, keeping the file's comments and layout. */
export async function changeJsonc(file: string, path: string[], changes: object): Promise<void> {
  let text = (await readText(file)) ?? '{}\n';
  parseOrRefuse(text, file);
  const formattingOptions = { insertSpaces: true, tabSize: 2 };
  for (const [key, value] of Object.entries(changes))
    text = applyEdits(text, modify(text, [...path, key], value, { formattingOptions }));
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, text);
}

function parseOrRefuse(text: string, file: string): unknown {
  const errors: ParseError[] = [];
  const json: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [syntax] = errors;
  if (!syntax) return json;
  const line = text.slice(0, syntax.offset).split('\n').length;
  return refuse({
    kind: 'invalid-config',
    file: `${file}:${line}`,
    detail: printParseErrorCode(syntax.error)
      .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
      .toLowerCase(),
  });
}
