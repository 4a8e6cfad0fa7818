import { join } from 'node:path';
import * as z from 'zod';
import { refuse } from '../../core/refusal';
import { changeJsonc, readJsonc } from './jsonc';

const command = z.string().trim().min(1);

export const Config = z.strictObject({
  $schema: z.string().optional(),
  checks: z
    .record(z.string(), command)
    .default({})
    .describe('Named commands that must pass before a card lands.'),
  setup: command.optional().describe('Run in each new worktree, to install dependencies.'),
  reuseSetup: z
    .boolean()
    .default(true)
    .describe('Copy what an earlier set-up made, while the files that it read are unchanged.'),
  invariants: z.array(z.string()).default([]).describe('What must stay true. Every brief lists these.'),
  allowedCommands: z
    .array(command)
    .default([])
    .describe('What an agent may run besides the checks and the set-up.'),
  acceptUnchecked: z.boolean().default(false).describe('With no checks, land work without waiting for you.'),
  reviewer: z
    .union([command, z.literal(false)])
    .optional()
    .describe(
      'The agent that reviews each card before it lands, or false for none. By default claude, codex and gemini review their own cards in a fresh session.',
    ),
  reviewerModel: command.optional().describe("The reviewer's model."),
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

/** The configuration is always read from the person's checkout, so that an agent cannot change it in a worktree. */
export async function loadConfig(root: string): Promise<Config> {
  const file = configFile(root);
  const { data, error } = Config.safeParse((await readJsonc(file)) ?? {});
  const details = error?.issues.map(({ path, message }) =>
    [path.join('.'), message].filter(Boolean).join(': '),
  );
  return data ?? refuse({ kind: 'invalid-config', file, detail: details?.join('; ') ?? '' });
}

/** A file that is not valid is refused, and left as it is. */
export async function changeConfig(root: string, changes: Partial<Config>): Promise<void> {
  await loadConfig(root);
  await changeJsonc(configFile(root), [], changes);
}
