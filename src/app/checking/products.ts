import { constants, type Stats } from 'node:fs';
import { copyFile, lstat, lutimes, mkdir, readFile, readlink, rm, symlink } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import * as z from 'zod';
import { untrackedEntries, walk } from '../../git/untracked';
import { inBatches } from '../in-batches';

/** Records the mode, size and time of each path that a set-up created. Each folder comes before its contents. */
export const Products = z.record(z.string(), z.tuple([z.number(), z.number(), z.number()]));
export type Products = z.infer<typeof Products>;
type Product = Products[string];

const kindOf = (mode: number): number => mode & constants.S_IFMT;
const isFolder = ([mode]: Product): boolean => kindOf(mode) === constants.S_IFDIR;
const isLink = ([mode]: Product): boolean => kindOf(mode) === constants.S_IFLNK;

function isUnchanged(stats: Stats, product?: Product, heldAt?: number): boolean {
  if (!product || heldAt === undefined) return false;
  // A program can put a file's time back, but not its ctime. That also moves when a package store links to it again.
  const isTouched = stats.ctimeMs > heldAt && stats.nlink === 1;
  const [mode, size, time] = product;
  return stats.isDirectory()
    ? isFolder(product)
    : !isTouched && stats.mode === mode && stats.size === size && Math.abs(stats.mtimeMs - time) < 0.01;
}

export async function listProducts(folder: string): Promise<Products> {
  const found = await walk(folder, await untrackedEntries(folder), true);
  return Object.fromEntries(found.map(({ path, stats }) => [path, [stats.mode, stats.size, stats.mtimeMs]]));
}

/** Files that contain their folder's path, as a Python environment does, cannot be copied to another folder. */
export async function arePortable(folder: string, products: Products): Promise<boolean> {
  const place = basename(dirname(folder));
  const mentions = await inBatches(Object.entries(products), async ([path, product]) => {
    if (isFolder(product)) return false;
    return (await (isLink(product) ? readlink(join(folder, path)) : readFile(join(folder, path)))).includes(
      place,
    );
  });
  return !mentions.includes(true);
}

/** Makes copies and not links, so that one folder cannot change another. Files are cloned where the disk allows. */
export async function copyProducts(from: string, to: string, products: [string, Product][]): Promise<void> {
  const folders = new Set(products.map(([path, product]) => (isFolder(product) ? path : dirname(path))));
  await inBatches([...folders], (path) => mkdir(join(to, path), { recursive: true }));
  await inBatches(
    products.filter(([, product]) => !isFolder(product)),
    async ([path, product]) => {
      const [source, target] = [join(from, path), join(to, path)];
      try {
        if (isLink(product)) await symlink(await readlink(source), target);
        else await copyFile(source, target, constants.COPYFILE_FICLONE | constants.COPYFILE_EXCL);
      } catch (error) {
        // The commit now has a tracked file of this name, which is kept.
        if ((error as NodeJS.ErrnoException).code === 'EEXIST') return;
        throw error;
      }
      await lutimes(target, product[2] / 1000, product[2] / 1000);
    },
  );
}

/**
 * Makes a checkout's untracked files match `products`, restoring missing or changed ones from `copy`. Returns false if
 * that cannot be done. `heldAt` is when the folder last held just these products. Without it, no file is trusted.
 */
export async function restoreProducts(
  folder: string,
  products: Products,
  copy?: string,
  heldAt?: number,
): Promise<boolean> {
  const found = await walk(folder, await untrackedEntries(folder), true);
  const unchanged = new Set(
    found.flatMap(({ path, stats }) => (isUnchanged(stats, products[path], heldAt) ? path : [])),
  );
  const strays = new Set(found.flatMap(({ path }) => (unchanged.has(path) ? [] : path)));
  await inBatches(
    [...strays].filter((path) => !strays.has(dirname(path))),
    (path) => rm(join(folder, path), { recursive: true, force: true, maxRetries: 5 }),
  );
  const missing = Object.entries(products).filter(([path]) => !unchanged.has(path));
  if (copy)
    return copyProducts(copy, folder, missing).then(
      () => true,
      () => false,
    );
  // A folder that the set-up created may now hold tracked files, and then it exists without being listed as untracked.
  return (await inBatches(missing, ([path]) => lstat(join(folder, path)).then(Boolean, () => false))).every(
    Boolean,
  );
}
