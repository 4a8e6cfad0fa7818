import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { applyEdits, modify, parse, type ParseError, printParseErrorCode } from 'jsonc-parser';
import * as z from 'zod';
import { refuse } from '../../core/refusal';
import { readText } from '../read-text';

const command = z.string().trim().min(1);

export const Config = z.strictObject({
  $schema: z.string().optional(),
  checks: z
    .record(z.string(), command)
    .default({})
    .describe('Named commands that must pass before a card lands.'),
  setup: command.optional().describe('Run in each new worktree, to install dependencies.'),
  invariants: z.array(z.string()).default([]).describe('What must stay true. Every brief lists these.'),
  allowedCommands: z
    .array(command)
    .default([])
    .describe('What an agent may run besides the checks and the set-up.'),
  acceptUnchecked: z
    .boolean()
    .default(false)
    .describe('With no checks, land work without waiting for a review.'),
  timeLimitMinutes: z.number().positive().default(30).describe('For each agent session, check and set-up.'),
  agents: z
    .record(
      z.string(),
      z.strictObject({
        command: z
          .array(z.string())
          .min(1)
          .describe('The program and its arguments. The brief arrives on stdin.'),
        quietSeconds: z
          .number()
          .positive()
          .optional()
          .describe('Silence after output that counts as an answer.'),
      }),
    )
    .default({})
    .describe('Custom agents, or the program to use for claude, codex, gemini or takt.'),
});
export type Config = z.infer<typeof Config>;

export const configFile = (root: string): string => join(root, '.junro', 'config.json');

/** Read as the editor reads its own settings, and always from the person's checkout. */
export async function loadConfig(root: string): Promise<Config> {
  const file = configFile(root);
  const text = (await readText(file)) ?? '';
  const errors: ParseError[] = [];
  const json: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [syntax] = errors;
  if (syntax) {
    const line = text.slice(0, syntax.offset).split('\n').length;
    refuse({ kind: 'invalid-config', file: `${file}:${line}`, detail: printParseErrorCode(syntax.error) });
  }
  const { data, error } = Config.safeParse(json ?? {});
  const details = error?.issues.map(({ path, message }) =>
    [path.join('.'), message].filter(Boolean).join(': '),
  );
  return data ?? refuse({ kind: 'invalid-config', file, detail: details?.join('; ') ?? '' });
}

/** Sets keys, keeping the file's comments and layout. */
export async function changeConfig(root: string, changes: Partial<Config>): Promise<void> {
  await loadConfig(root);
  const file = configFile(root);
  let text = (await readText(file)) ?? '{}\n';
  for (const [key, value] of Object.entries(changes)) {
    text = applyEdits(
      text,
      modify(text, [key], value, { formattingOptions: { insertSpaces: true, tabSize: 2 } }),
    );
  }
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, text);
}
