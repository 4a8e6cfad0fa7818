import { readdir, readFile, writeFile } from 'node:fs/promises';
import { config } from '@vscode/l10n';
import { format, resolveConfig } from 'prettier';
import * as z from 'zod';

// Writes what follows from the table of actions. With --check it changes nothing, and fails if a file is out of date.

const ACTIONS_FOLDER = 'src/app/actions/cards';
const Strings = z.record(z.string(), z.string());
const Fields = z.record(z.string(), z.unknown());

const readJson = async (file: string): Promise<unknown> => JSON.parse(await readFile(file, 'utf8'));

async function write(file: string, source: string): Promise<void> {
  const text = await format(source, { ...(await resolveConfig(file)), filepath: file });
  if (!process.argv.includes('--check')) return writeFile(file, text);
  if (text === (await readFile(file, 'utf8'))) return;
  console.error(`${file} is out of date. Run "npm run generate".`);
  process.exitCode = 1;
}

async function main(): Promise<void> {
  const files = (await readdir(ACTIONS_FOLDER)).filter((file) => /(?<!^index|\.test)\.ts$/.test(file)).sort();
  const exports = files.map((file) => `export * from './${file.slice(0, -'.ts'.length)}';`);
  await write(`${ACTIONS_FOLDER}/index.ts`, `// Written by "npm run generate".\n${exports.join('\n')}`);

  const { ACTIVATION_EVENTS, contributions, titles } =
    await import('../src/extension/manifest/contributions');
  const manifest = Fields.parse(await readJson('package.json'));
  manifest.activationEvents = ACTIVATION_EVENTS;
  manifest.contributes = { ...Fields.parse(manifest.contributes), ...contributions() };
  await write('package.json', JSON.stringify(manifest, null, 2));

  const japanese = Strings.parse(await readJson('l10n/bundle.l10n.ja.json'));
  for (const [file, contents] of [
    ['package.nls.json', {}],
    ['package.nls.ja.json', japanese],
  ] as const) {
    config({ contents });
    const others = Object.entries(Strings.parse(await readJson(file))).filter(
      ([key]) => !key.startsWith('command.'),
    );
    await write(file, JSON.stringify({ ...Object.fromEntries(others), ...titles() }, null, 2));
  }
}

void main();
