import { createHash } from 'node:crypto';
import { lstat, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parse } from 'jsonc-parser';
import * as z from 'zod';
import { type Checked, runChecks } from '../../app/checking/checks';
import { readText } from '../../app/read-text';
import { NOT_SOURCE } from '../../app/runs/reading-place';
import { runFile } from '../../app/runs/run-files';
import type { Change } from '../../core/review/check-tampering';
import type { Setback } from '../../core/run/stages';
import type { Job } from '../job';
import type { Work, Workplace } from './workplace';

const Listing = z.record(z.string(), z.tuple([z.number(), z.number()]));
type Listing = z.infer<typeof Listing>;
const Before = z.object({ files: Listing, manifest: z.string(), failing: z.array(z.string()) });
type Before = z.infer<typeof Before>;

const noteFile = (job: Job, runId: string, name: 'before' | 'after'): string =>
  join(runFile(job.project, runId, 'scratch'), `${name}.json`);

const differing = (one: Listing, other: Listing): string[] =>
  Object.keys({ ...one, ...other }).filter((path) => String(one[path]) !== String(other[path]));

/** Outside git the agent works in the folder itself, so work that passes is already where it belongs. */
export class PlainWorkplace implements Workplace {
  readonly folder: string;
  private before!: Before;
  private leftBehind: string[] = [];

  constructor(private readonly job: Job) {
    this.folder = job.project.root;
  }

  async open(leftBehind: string[]): Promise<void> {
    this.leftBehind = leftBehind;
    this.before = await stateBefore(this.job);
  }

  async look(): Promise<Work> {
    const { job, folder, before } = this;
    const files = await listing(folder);
    await writeFile(noteFile(job, job.run.id, 'after'), JSON.stringify(files));
    const changes = differing(before.files, files)
      .filter((path) => !this.leftBehind.some((own) => `${path}/`.startsWith(`${own}/`)))
      .map((path): Change => {
        const [was, is] = [before.files[path], files[path]];
        const status = !was ? 'added' : is ? 'modified' : 'deleted';
        return { path, status, growth: (is?.[0] ?? 0) - (was?.[0] ?? 0) };
      });
    const hash = createHash('sha1');
    for (const { path } of changes)
      hash.update(path).update(await readFile(join(folder, path)).catch(() => ''));
    return { changes, fingerprint: hash.digest('hex') };
  }

  /** Of the earlier texts, only that of package.json was noted. */
  async texts(path: string): Promise<[string, string]> {
    const now = await readFile(join(this.folder, path), 'utf8').catch(() => '');
    return [path === 'package.json' ? this.before.manifest : this.before.files[path] ? now : '', now];
  }

  catchUp = (): Promise<undefined> => Promise.resolve(undefined);
  explain = (setback: Setback): Promise<Setback> => Promise.resolve(setback);
  patch = (): Promise<undefined> => Promise.resolve(undefined);
  failsWithOnly = (): Promise<undefined> => Promise.resolve(undefined);
  save = (): Promise<undefined> => Promise.resolve(undefined);
  check = (): Promise<Checked> => runChecks(this.job, this.folder);
  failingBefore = (): Promise<string[]> => Promise.resolve(this.before.failing);
  land = (): Promise<undefined> => Promise.resolve(undefined);
}

/** With no history to go back to, the state before the card's first run is noted, and each later run takes it over. */
async function stateBefore(job: Job): Promise<Before> {
  const { root } = job.project;
  const before = (await notedEarlier(job)) ?? {
    failing: (await runChecks(job, root, 'base')).failures.map(({ command }) => command),
    manifest: (await readText(join(root, 'package.json'))) ?? '',
    files: await listing(root),
  };
  await writeFile(noteFile(job, job.run.id, 'before'), JSON.stringify(before));
  return before;
}

async function notedEarlier(job: Job): Promise<Before | undefined> {
  const read = async (runId: string, name: 'before' | 'after'): Promise<unknown> =>
    parse((await readText(noteFile(job, runId, name))) ?? '');
  for (const { id, outcome } of job.card.runs.toReversed()) {
    if (outcome === 'landed') break;
    const before = Before.safeParse(await read(id, 'before')).data;
    if (!before) continue;
    // What the person and other cards changed since that run is not this card's work. One cut short cannot tell.
    const after = outcome && outcome !== 'interrupted' && Listing.safeParse(await read(id, 'after')).data;
    if (!after) return before;
    const now = await listing(job.project.root);
    for (const path of differing(after, now)) {
      if (now[path]) before.files[path] = now[path];
      else delete before.files[path];
    }
    return before;
  }
  return undefined;
}

/** The size and time of every file. */
async function listing(root: string, under = '', files: Listing = {}): Promise<Listing> {
  for (const entry of await readdir(join(root, under), { withFileTypes: true }).catch(() => [])) {
    const path = under + entry.name;
    if (NOT_SOURCE.test(path)) continue;
    if (entry.isDirectory()) await listing(root, `${path}/`, files);
    else
      await lstat(join(root, path)).then(
        ({ size, mtimeMs }) => (files[path] = [size, mtimeMs]),
        () => undefined,
      );
  }
  return files;
}
