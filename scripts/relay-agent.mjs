#!/usr/bin/env node
// A custom agent that calls no model. It puts each brief in a folder and waits for an answer file, so that a model in
// any chat can act as author, reviewer or planner. docs/development.md says how.
import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

const POLL_MS = 200;

const [inbox] = process.argv.slice(2);
if (!inbox) {
  console.error('Name the folder for the briefs: node relay-agent.mjs FOLDER');
  process.exit(2);
}

const { JUNRO_CARD = 'plan', JUNRO_ROLE = 'author' } = process.env;
const folder = resolve(inbox, `${Date.now()}-${JUNRO_CARD}-${JUNRO_ROLE}-${process.pid}`);
const answer = join(folder, 'answer.md');

// The folder gets its name last, so that whoever watches for it never finds half a brief.
const draft = join(resolve(inbox), `.${process.pid}`);
await mkdir(draft, { recursive: true });
await writeFile(join(draft, 'brief.md'), await text(process.stdin));
await writeFile(join(draft, 'folder.txt'), `${process.cwd()}\n`);
await rename(draft, folder);

// An answer is taken once it has stopped growing.
for (let last = ''; ; await sleep(POLL_MS)) {
  const now = existsSync(answer) ? await readFile(answer, 'utf8') : '';
  if (now && now === last) break;
  last = now;
}
process.stdout.write(await readFile(answer));
