import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';

const ROOT = resolve(__dirname, '../../..');
const read = (file) => readFileSync(join(ROOT, file), 'utf8');
const bundle = JSON.parse(read('l10n/bundle.l10n.ja.json'));
const manifest = {
  en: JSON.parse(read('package.nls.json')),
  ja: JSON.parse(read('package.nls.ja.json')),
};

const calls = ['src', 'webview']
  .flatMap((folder) => readdirSync(join(ROOT, folder), { recursive: true }).map((file) => join(folder, file)))
  .filter((file) => /(?<!\.test)\.tsx?$/.test(file) && read(file).includes('@vscode/l10n'))
  .flatMap(callsIn);
const used = [...new Set(calls.flatMap(({ text }) => text ?? []))];

function callsIn(file) {
  const source = ts.createSourceFile(file, read(file), ts.ScriptTarget.Latest);
  const found = [];
  const visit = (node, inFunction) => {
    if (ts.isCallExpression(node) && node.expression.text === 't') {
      const [first, ...values] = node.arguments;
      const text = ts.isStringLiteralLike(first) ? first.text : undefined;
      found.push({ place: `${file}: ${node.getText(source)}`, text, values: values.length, inFunction });
    }
    ts.forEachChild(node, (child) => visit(child, inFunction || ts.isFunctionLike(node)));
  };
  visit(source, false);
  return found;
}

const placesOf = (faulty) => calls.filter(faulty).map(({ place }) => place);
const without = (keys, others) => keys.filter((key) => !others.includes(key));
const all = (pattern, text = '') => [...new Set(text.match(pattern))].sort();
const placeholders = (text) => all(/\{[^}]*\}/g, text);
/** What a person would type or click, which a translation must leave as it is. */
const verbatim = (text) => all(/`[^`]+`|\(command:[^)]+\)|(?<![\w-])--[a-z-]+|\.junro\/config\.json/g, text);

test('every string is a literal, worded at use, with a value for each placeholder', () => {
  expect(placesOf(({ text }) => text === undefined)).toEqual([]);
  expect(placesOf(({ inFunction }) => !inFunction)).toEqual([]);
  expect(placesOf(({ text, values }) => placeholders(text).length !== values)).toEqual([]);
});

test('every string has its Japanese', () => {
  expect(used.filter((text) => !bundle[text])).toEqual([]);
});

test('the bundle holds nothing unused, and is sorted', () => {
  expect(without(Object.keys(bundle), used)).toEqual([]);
  expect(Object.keys(bundle)).toEqual(Object.keys(bundle).sort());
});

test('a translation keeps its placeholders, flags and links', () => {
  const pairs = [
    ...Object.entries(bundle),
    ...Object.keys(manifest.ja).map((key) => [manifest.en[key], manifest.ja[key]]),
  ];
  const differ = (parts) => pairs.filter(([en, ja]) => parts(en).join() !== parts(ja).join());
  expect(differ(placeholders)).toEqual([]);
  expect(differ(verbatim)).toEqual([]);
});

test.each(['en', 'ja'])("the manifest's strings are exactly those of its file for %s", (language) => {
  const keys = all(/(?<="%)[\w.-]+(?=%")/g, read('package.json'));
  expect(keys.filter((key) => !manifest[language][key])).toEqual([]);
  expect(without(Object.keys(manifest[language]), keys)).toEqual([]);
});

test('each page of the walkthrough is there in both languages', () => {
  const pages = all(/(?<=media\/walkthrough\/)[\w-]+/g, read('package.json'));
  expect(readdirSync(join(ROOT, 'media/walkthrough')).sort()).toEqual(
    pages.flatMap((page) => [`${page}.md`, `${page}.nls.ja.md`]).sort(),
  );
});
