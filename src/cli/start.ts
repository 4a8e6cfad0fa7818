#!/usr/bin/env node
import { accessSync, constants, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

// Runs the bundle of main.ts. Compiling it is a third of a short command's time, so V8's compiled form is kept
// beside it. From Node 22 on, `module.enableCompileCache` can take this file's place.

const bundle = join(__dirname, 'commands.js');
const cache = `${bundle}.${process.versions.modules}.cache`;
const source = readFileSync(bundle);

/** V8 knows a source only by its length, so the cache ends with the source that it was made from. */
function readCache(): Buffer | undefined {
  try {
    const kept = readFileSync(cache);
    return kept.subarray(-source.length).equals(source) ? kept.subarray(0, -source.length) : undefined;
  } catch {
    return undefined;
  }
}

function writeCache(): void {
  const draft = `${cache}.${process.pid}`;
  try {
    accessSync(__dirname, constants.W_OK);
    try {
      writeFileSync(draft, Buffer.concat([script.createCachedData(), source]));
      renameSync(draft, cache);
    } finally {
      rmSync(draft, { force: true });
    }
  } catch {
    // In a folder that cannot be written, each command compiles for itself.
  }
}

const cachedData = readCache();
const script = new Script(`(function (require, __dirname) {${source.toString()}\n})`, {
  filename: bundle,
  cachedData,
});
// At the end, the cache also holds the functions that V8 compiled on their first call.
if (!cachedData || script.cachedDataRejected) process.once('exit', writeCache);
(script.runInThisContext() as (load: NodeJS.Require, folder: string) => void)(require, __dirname);
