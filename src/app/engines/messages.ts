import * as z from 'zod';
import { clipped } from '../../agents/limit-events';
import { endOf, LONGEST_ANSWER } from '../../agents/tail';
import { VerdictForm } from '../../core/review/verdict';
import { AgentEvent, Failure } from '../../core/run/events';
import { LogEntry } from '../../core/run/log';
import { Result } from '../../core/run/result';
import { Config } from '../config/config';

// Home and `junro work` exchange one JSON value on each line:
//
//   home  open            file…  commits  job                    stop
//   far         hello  ready                    log…  work…            result
//
// Bytes travel in `data` messages, and belong to the `file`, `commits` or `work` that follows them.
// Check Setup sends `probe` in place of `open`, and gets `hello` and `probed`.

export const ObjectId = z.string().regex(/^(?:[0-9a-f]{40}|[0-9a-f]{64})$/);

const LONGEST_PATH = 4096;

/** A path with forward slashes that stays inside its folder and out of git's. */
export const InnerPath = z
  .string()
  .max(LONGEST_PATH)
  .refine(
    (path) => !/\0/.test(path) && path.split(/[\\/]/).every((part) => !/^(\.{0,2}|\.git)$/i.test(part)),
  );

/** The shapes of a structured answer. Both sides have them, so only the name travels. */
export const FORMS = { result: Result, verdict: VerdictForm };

/** The first line of each side. Every release must be able to read it, so that it can name the other's version. */
export const Greeting = z.object({ type: z.enum(['open', 'probe', 'hello']), junro: z.string().max(100) });

const Open = z.object({
  type: z.literal('open'),
  junro: z.string(),
  /** Names the far side's cache. */
  project: z.string().regex(/^\w[\w-]{0,80}$/),
  commit: ObjectId,
  /** The commits at which a shallow clone's history ends. */
  shallow: z.array(ObjectId),
  port: z.number().optional(),
  language: z.string(),
  silenceMs: z.number().positive(),
});
export type Open = z.infer<typeof Open>;

const Probe = Open.pick({ junro: true, language: true }).extend({
  type: z.literal('probe'),
  /** The agents to look for, and the entries that they have in the configuration. */
  names: z.array(z.string()),
  agents: Config.shape.agents,
});
export type Probe = z.infer<typeof Probe>;

const JobConfig = Config.pick({
  checks: true,
  setup: true,
  reuseSetup: true,
  timeLimitMinutes: true,
  agents: true,
});

const CheckJob = z.object({ kind: z.literal('check'), subject: z.enum(['work', 'base', 'tests-alone']) });
export type CheckJob = z.infer<typeof CheckJob>;

const SessionJob = z.object({
  kind: z.literal('session'),
  agent: z.string(),
  brief: z.string(),
  edits: z.boolean(),
  allowedCommands: z.array(z.string()),
  model: z.string().optional(),
  form: z.enum(['result', 'verdict']).optional(),
  taktWorkflow: z.string().optional(),
  timeLimitMs: z.number(),
  budgetUsd: z.number().optional(),
  /** Junro's own labels for the session. Parsing drops every other variable. */
  env: z
    .object({
      JUNRO_ROLE: z.string(),
      JUNRO_CARD: z.string(),
      JUNRO_WORKFLOW: z.string(),
      JUNRO_RUN: z.string(),
    })
    .partial(),
});
export type SessionJob = z.infer<typeof SessionJob>;
export const labelsIn = (env: unknown): SessionJob['env'] => SessionJob.shape.env.parse(env);

const Data = z.object({ type: z.literal('data'), base64: z.base64() });
const Beat = z.object({ type: z.literal('beat') });

export const FromHome = z.discriminatedUnion('type', [
  Open,
  Probe,
  Data,
  Beat,
  z.object({
    type: z.literal('file'),
    /** What the brief points to, what goes into the agent's folder, or what `.worktreeinclude` lists. */
    place: z.enum(['readable', 'folder', 'ignored']),
    path: InnerPath,
    mode: z.number().optional(),
    mtimeMs: z.number().optional(),
  }),
  z.object({ type: z.literal('commits') }),
  z.object({
    type: z.literal('job'),
    config: JobConfig,
    job: z.discriminatedUnion('kind', [CheckJob, SessionJob]),
  }),
  z.object({ type: z.literal('stop') }),
]);
export type FromHome = z.infer<typeof FromHome>;

// What the far side says goes into the board, the log and later briefs, so every part of it has a bound.

export const LONGEST_DETAIL = 2000;
const LONGEST_OUTPUT = 40_000;
export const MOST_GENERATED = 2000;

/** Text that is too long is cut, since that is no reason to lose a session's work. */
const text = (longest = LONGEST_DETAIL): z.ZodType<string> =>
  z.string().transform((whole) => whole.slice(0, longest));

/** A negative cost would refill autopilot's budget, and a huge one would overflow the board's totals. */
const Figure = z.number().min(0).max(1e12).optional();
const FarUsage = z.object({ turns: Figure, tokens: Figure, costUsd: Figure });

const FarFailure = Failure.extend({
  message: text(),
  resetsAt: z.number().min(0).max(1e14).optional().catch(undefined),
});

const FarEvent = AgentEvent.refine(
  (event) => event.type !== 'usage' || FarUsage.safeParse(event.usage).success,
).transform(clipped);

/** The far side may tell of its commands. Steps and ends are home's to log. */
const FAR_ENTRIES: LogEntry['type'][] = ['command', 'output', 'check', 'check-waits', 'check-again'];
const FarEntry = LogEntry.refine(({ type }) => FAR_ENTRIES.includes(type)).transform(clipped);

const Ready = z.object({
  type: z.literal('ready'),
  /** Commits that the cache holds, each with its history. */
  has: z.array(ObjectId).max(1000),
  port: z.int().min(1).max(65_535),
  /** The folder that `readable` files go to. */
  readable: z.string().max(LONGEST_PATH),
});
export type Ready = z.infer<typeof Ready>;

const Outcome = z.discriminatedUnion('kind', [
  // Home compares the names and commands with its own.
  z.object({
    kind: z.literal('checked'),
    commit: ObjectId,
    checks: z.array(z.object({ name: z.string(), passed: z.boolean(), retries: z.int().min(0).optional() })),
    failures: z.array(
      z.object({
        kind: z.enum(['checks', 'setup']),
        command: z.string(),
        detail: text(LONGEST_OUTPUT).optional(),
      }),
    ),
    generated: z.array(InnerPath).max(MOST_GENERATED),
  }),
  z.object({
    kind: z.literal('session'),
    session: z.object({
      ending: z.enum(['answered', 'failed', 'timed_out', 'stopped', 'killed']),
      answer: z.string().transform((answer) => endOf(answer, LONGEST_ANSWER)),
      failure: FarFailure.optional(),
      looked: z.boolean().optional(),
      denied: z.array(text()).max(100),
      deniedEdits: z.array(text()).max(100).optional(),
      usage: FarUsage,
    }),
    /** An author's last `work`. */
    work: ObjectId.optional(),
  }),
  z.object({ kind: z.literal('setup-failed'), detail: text(LONGEST_OUTPUT) }),
  /** `detail` is in the language that `open` asked for. */
  z.object({ kind: z.enum(['refused', 'failed']), detail: text() }),
]);
export type Outcome = z.infer<typeof Outcome>;

const FarFinding = z.object({ topic: text(200), state: z.enum(['ok', 'note', 'problem']), text: text() });

export const FromFar = z.discriminatedUnion('type', [
  z.object({ type: z.literal('hello'), junro: z.string() }),
  Ready,
  Data,
  Beat,
  z.object({ type: z.literal('log'), entry: FarEntry }),
  z.object({ type: z.literal('event'), event: FarEvent }),
  z.object({ type: z.literal('wait'), check: text(200).optional() }),
  z.object({ type: z.literal('work'), commit: ObjectId }),
  z.object({ type: z.literal('result'), outcome: Outcome }),
  z.object({ type: z.literal('probed'), findings: z.array(FarFinding).max(100) }),
]);
export type FromFar = z.infer<typeof FromFar>;
