import { join } from 'node:path';
import * as z from 'zod';
import { refuse } from '../../core/refusal';
import { changeJsonc, readJsonc } from './jsonc';

const command = z.string().trim().min(1);

const Check = z.strictObject({
  run: command.describe('The shell command.'),
  exclusive: z
    .boolean()
    .optional()
    .describe('Never run it at the same time as another exclusive check, or as itself for another card.'),
  retries: z
    .int()
    .min(0)
    .max(10)
    .optional()
    .describe('How often to run it again before it counts as failed.'),
});
export type Check = z.infer<typeof Check> & { name: string };

const Engine = z.strictObject({
  command: z
    .array(z.string())
    .min(1)
    .describe('The program and arguments that start "junro work" there, with stdin and stdout attached.'),
  slots: z.int().min(1).default(1).describe('How many jobs it gets at once.'),
  sendIgnored: z
    .boolean()
    .default(false)
    .describe('Also send the ignored files that .worktreeinclude lists, such as .env.'),
});
export type Engine = z.infer<typeof Engine> & { name: string };

export const Config = z.strictObject({
  $schema: z.string().optional(),
  checks: z
    .record(
      z.string(),
      z.union([command, Check], {
        error: 'Expected a command, or {"run": a command, "exclusive": true or false, "retries": 0 to 10}',
      }),
    )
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
      'The agent that reviews each card before it lands, or false for none. By default claude, codex, gemini and opencode review their own cards in a fresh session.',
    ),
  reviewerModel: command.optional().describe("The reviewer's model."),
  timeLimitMinutes: z.number().positive().default(30).describe('For each agent session, check and set-up.'),
  worktreesFolder: command
    .optional()
    .describe('A folder outside the repository for its worktrees. By default they go beside it.'),
  stayAwake: z.boolean().default(true).describe('Keep the machine from sleeping while cards run or wait.'),
  notify: command
    .optional()
    .describe(
      'Run when you are needed and when the work ends. It gets {event, project, cards, text} on stdin.',
    ),
  agents: z
    .record(
      z.string(),
      z
        .strictObject({
          command: z
            .array(z.string())
            .min(1)
            .optional()
            .describe('The program and its arguments. The brief arrives on stdin.'),
          protocol: z.literal('acp').optional().describe('The command speaks the Agent Client Protocol.'),
          billing: z
            .enum(['auto', 'subscription', 'api-key'])
            .optional()
            .describe(
              'Which account pays for a built-in agent. By default, a subscription if one is signed in.',
            ),
          quietSeconds: z
            .number()
            .positive()
            .optional()
            .describe('Silence after output that counts as an answer.'),
        })
        .refine(({ command, billing }) => command ?? billing, { path: ['command'], message: 'Required' }),
    )
    .default({})
    .describe('Custom agents, or the program to use for claude, codex, gemini or takt.'),
  engines: z
    .record(z.string(), Engine)
    .default({})
    .describe('Other machines or containers. "junro run --on NAME" sends set-up, agents and checks there.'),
});
export type Config = z.infer<typeof Config>;

export const checksOf = ({ checks }: Pick<Config, 'checks'>): Check[] =>
  Object.entries(checks).map(([name, check]) => ({
    name,
    ...(typeof check === 'string' ? { run: check } : check),
  }));

export const checkCommands = (config: Config): string[] => checksOf(config).map(({ run }) => run);

export function engineNamed({ engines }: Config, name: string): Engine {
  const engine = Object.hasOwn(engines, name) ? engines[name] : undefined;
  return engine ? { name, ...engine } : refuse({ kind: 'unknown-engine', name, known: Object.keys(engines) });
}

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
