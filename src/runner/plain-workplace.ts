import { createHash } from 'node:crypto';
import { lstat, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { readText } from '../app/read-text';
import { NOT_SOURCE } from '../app/reading-place';
import { runFile } from '../app/run-files';
import type { Change } from '../core/run/check-tampering';
import { failingIn, runChecks } from './commands';
import type { Job } from './job';
import type { Workplace } from './workplace';

const Before = z.object({
  files: z.record(z.string(), z.tuple([z.number(), z.number()])),
  manifest: z.string(),
  failing: z.array(z.string()),
});
type Before = z.infer<typeof Before>;

/** Outside git the agent works in the folder itself, so work that passes is already where it belongs. */
export async function openPlainWorkplace(job: Job, leftBehind: string[]): Promise<Workplace> {
  const folder = job.project.root;
  const before = await stateBefore(job);
  const isLeftBehind = (path: string): boolean => leftBehind.some((own) => `${path}/`.startsWith(`${own}/`));
  return {
    folder,
    async look() {
      const files = await listing(folder);
      const changes = [...new Set([...Object.keys(before.files), ...Object.keys(files)])].flatMap(
        (path): Change[] => {
          const [was, is] = [before.files[path], files[path]];
          if (String(was) === String(is) || isLeftBehind(path)) return [];
          const status = !was ? 'added' : is ? 'modified' : 'deleted';
          return [{ path, status, growth: (is?.[0] ?? 0) - (was?.[0] ?? 0) }];
        },
      );
      const hash = createHash('sha1');
      for (const { path } of changes)
        hash.update(path).update(await readFile(join(folder, path)).catch(() => ''));
      return { changes, fingerprint: hash.digest('hex') };
    },
    manifestBefore: () => Promise.resolve(before.manifest),
    save: () => Promise.resolve(undefined),
    check: () => runChecks(job, folder),
    failedBefore: (commands) =>
      Promise.resolve(commands.filter((command) => before.failing.includes(command))),
    land: () => Promise.resolve(undefined),
  };
}

/** With no history to go back to, the state before the card's first run is noted, and its later runs use that. */
async function stateBefore(job: Job): Promise<Before> {
  const { project, card } = job;
  const fileOf = (runId: string): string => join(runFile(project, runId, 'scratch'), 'before.json');
  const sinceLanding = card.runs.slice(card.runs.findLastIndex(({ outcome }) => outcome === 'landed') + 1);
  for (const { id } of sinceLanding) {
    const noted = await readText(fileOf(id));
    if (noted) return Before.parse(JSON.parse(noted));
  }
  const before = {
    failing: await failingIn(job, project.root, Object.values(job.config.checks)),
    manifest: (await readText(join(project.root, 'package.json'))) ?? '',
    files: await listing(project.root),
  };
  await writeFile(fileOf(job.run.id), JSON.stringify(before));
  return before;
}

/** The size and time of every file. */
async function listing(root: string, under = '', files: Before['files'] = {}): Promise<Before['files']> {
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
