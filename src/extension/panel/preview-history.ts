import { mkdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { replaceFile } from '../../app/replace-file';

const MOST_STEPS = 100;

/** A draft stays in its `file`, which only the worker reads. A step with no file is the paste area. */
const Step = z.object({
  file: z.string().optional(),
  /** A digest of the plan's text. */
  source: z.string().optional(),
  edited: z.boolean().optional(),
});
export type Step = z.infer<typeof Step>;

/** The planner's last result. */
const Planned = z.object({
  file: z.string(),
  source: z.string(),
  agent: z.string(),
  cards: z.number(),
  offered: z.boolean(),
});
export type Planned = z.infer<typeof Planned>;

const Stored = z.object({
  steps: z.array(Step),
  at: z.number(),
  /** The texts that the planner has been given, so that none is paid for twice. */
  asked: z.array(z.string()),
  planned: Planned.optional(),
});
type Stored = z.infer<typeof Stored>;

/** Every state of a preview, for undo and redo. Each is on disk before it is shown, so a reload loses nothing. */
export class PreviewHistory {
  /** Goes up whenever another step becomes the current one. */
  version = 0;
  private stored: Stored = { steps: [], at: -1, asked: [] };
  private writing: Promise<unknown> = Promise.resolve();
  private readonly index: string;

  constructor(private readonly folder: string) {
    this.index = join(folder, 'history.json');
  }

  /** An index that cannot be read starts an empty history. */
  async load(): Promise<void> {
    this.stored = await readFile(this.index, 'utf8')
      .then((json) => Stored.parse(JSON.parse(json)))
      .catch(() => this.stored);
  }

  get current(): Step {
    return this.stored.steps[this.stored.at] ?? {};
  }

  get canUndo(): boolean {
    return this.stored.at > 0;
  }

  get canRedo(): boolean {
    return this.stored.at < this.stored.steps.length - 1;
  }

  get planned(): Planned | undefined {
    return this.stored.planned;
  }

  wasAsked(source: string): boolean {
    return this.stored.asked.includes(source);
  }

  noteAsked(source: string): Promise<void> {
    return this.store({ asked: [...this.stored.asked, source].slice(-MOST_STEPS) });
  }

  notePlanned(planned: Planned): Promise<void> {
    return this.store({ planned });
  }

  /** The paste area is only a step while it is the last, so that Undo goes from one preview straight to another. */
  push(step: Step): Promise<void> {
    const earlier = this.stored.steps.slice(0, this.stored.at + 1).filter(({ file }) => file);
    const steps = [...earlier, step].slice(-MOST_STEPS);
    this.version++;
    return this.store({ steps, at: steps.length - 1 });
  }

  async move(by: -1 | 1): Promise<void> {
    if (!(by < 0 ? this.canUndo : this.canRedo)) return;
    this.version++;
    await this.store({ at: this.stored.at + by });
  }

  clear(): Promise<void> {
    this.version++;
    return this.store({ steps: [], at: -1 });
  }

  private store(changes: Partial<Stored>): Promise<void> {
    const before = filesOf(this.stored);
    this.stored = { ...this.stored, ...changes };
    const kept = filesOf(this.stored);
    const json = JSON.stringify(this.stored);
    const written = this.writing.then(async () => {
      await mkdir(this.folder, { recursive: true });
      await replaceFile(this.index, json);
      for (const file of before) if (!kept.has(file)) await rm(join(this.folder, file), { force: true });
    });
    this.writing = written.catch(() => undefined);
    return written;
  }
}

const filesOf = ({ steps, planned }: Stored): Set<string> =>
  new Set([...steps, planned].flatMap((step) => step?.file ?? []));
