import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { parseJson } from '../../agents/json-lines';
import { removeFolder } from '../../git/remove-folder';
import { readIfPresent } from '../../store/read';
import type { Project } from '../project';
import { replaceFile } from '../replace-file';
import { arePortable, copyProducts, listProducts, Products } from './products';
import { inputsDiffer } from './setup-inputs';

// Recent set-ups are saved beside the board. Each has a record and, if its files are portable, a copy of them.

/** A saved set-up expires, because what it downloaded can go out of date even when its inputs are unchanged. */
export const KEPT_MS = 24 * 3600_000;
const COPIES_KEPT = 2;

const Saved = z.object({
  key: z.string(),
  commit: z.string(),
  folder: z.string(),
  /** These are the tracked files that the set-up read and the folders that it listed. */
  inputs: z.array(z.string()),
  portable: z.boolean(),
  /** Set if its files are good for this port only. */
  port: z.number().optional(),
});
type Saved = z.infer<typeof Saved>;

export interface Setup {
  /** The folder of its record, which no other set-up has. */
  place: string;
  folder: string;
  products: Products;
  copy?: string;
  port?: number;
}

const setupsFolder = ({ store }: Project): string => join(store.folder, 'setups');

/** The key covers the inputs that are in no commit, such as the included files. */
export async function keyOf(from: string, command: string, included: string[]): Promise<string> {
  const times = await Promise.all(
    included.map((file) =>
      stat(join(from, file)).then(
        ({ mtimeMs }) => mtimeMs,
        () => 0,
      ),
    ),
  );
  return createHash('sha256')
    .update(JSON.stringify([command, process.env.PATH, included, times]))
    .digest('hex');
}

/** Lists the newest first. A set-up that is still being saved has no record yet. */
async function listSaved(project: Project): Promise<{ place: string; at: number; saved?: Saved }[]> {
  const names = (await readdir(setupsFolder(project)).catch(() => [])).sort().reverse();
  return Promise.all(
    names.map(async (name) => {
      const place = join(setupsFolder(project), name);
      return {
        place,
        at: parseInt(name),
        saved: parseJson(Saved, (await readIfPresent(join(place, 'setup.json'))) ?? ''),
      };
    }),
  );
}

/** Finds the saved set-ups whose inputs are unchanged in `commit`. */
export async function findSetups(project: Project, key: string, commit: string): Promise<Setup[]> {
  const setups: Setup[] = [];
  for (const { place, at, saved } of await listSaved(project)) {
    if (
      saved?.key !== key ||
      Math.abs(Date.now() - at) > KEPT_MS ||
      (saved.commit !== commit && (await inputsDiffer(project.root, saved.inputs, saved.commit, commit)))
    )
      continue;
    const products = parseJson(
      Products,
      await readFile(join(place, 'products.json'), 'utf8').catch(() => ''),
    );
    if (products)
      setups.push({
        place,
        folder: saved.folder,
        products,
        port: saved.port,
        copy: saved.portable ? join(place, 'files') : undefined,
      });
    if (products && saved.portable) break;
  }
  return setups;
}

/** Returns the set-up's `place`. */
export async function saveSetup(project: Project, saved: Omit<Saved, 'portable'>): Promise<string> {
  const products = await listProducts(saved.folder);
  const portable = !saved.port && (await arePortable(saved.folder, products));
  const place = join(setupsFolder(project), `${Date.now()}-${randomUUID().slice(0, 8)}`);
  await mkdir(place, { recursive: true });
  try {
    if (portable) await copyProducts(saved.folder, join(place, 'files'), Object.entries(products));
    await replaceFile(join(place, 'products.json'), JSON.stringify(products));
    await replaceFile(join(place, 'setup.json'), JSON.stringify({ ...saved, portable }));
  } catch (error) {
    await rm(place, { recursive: true, force: true });
    throw error;
  }
  await pruneSetups(project);
  return place;
}

export async function pruneSetups(project: Project): Promise<void> {
  let copies = 0;
  const folders = new Set<string>();
  for (const { place, at, saved } of await listSaved(project)) {
    const surplus = saved && (saved.portable ? ++copies > COPIES_KEPT : folders.has(saved.folder));
    if (saved) folders.add(saved.folder);
    if (surplus || !(Math.abs(Date.now() - at) < KEPT_MS)) await removeFolder(place);
  }
}
