// Answers a question by searching the sample for its words. It understands nothing.
import { readdir, readFile } from 'node:fs/promises';

const MOST_TERMS = 8;
const MOST_PLACES = 4;
const COMMON = new Set(
  `about and any are can does find for from how into investigate out that the there this
  use used uses what when where whether which who why with`.split(/\s+/),
);

/** The parts of a report: its gist, what was found, and what was not. */
export async function research(question, details) {
  const lines = await sourceLines();
  const results = termsOf(question, details).map((term) => ({
    term,
    places: lines.filter((line) => line.text.toLowerCase().includes(stem(term))),
  }));
  const found = results.filter(({ places }) => places.length > 0);
  const absent = results.filter(({ places }) => places.length === 0);
  // The rarest word says the most about where to look.
  found.sort((a, b) => a.places.length - b.places.length);

  const [best] = found;
  const places = new Set(found.flatMap((result) => result.places.slice(0, MOST_PLACES)));
  return [
    best
      ? `The best match for \`${best.term}\` is at ${best.places[0].place}.`
      : 'No word of the question appears in the sample.',
    section(
      'Found',
      [...places].map(({ place, text }) => `${place}: \`\` ${text.trim()} \`\``),
    ),
    section(
      'Not found',
      absent.map(({ term }) => `\`${term}\` appears nowhere in src/ or test/.`),
    ),
  ];
}

/** Names in backticks when there are any, otherwise the question's own words. */
function termsOf(question, details) {
  const names = [...`${question}\n${details}`.matchAll(/`([\w.]+)`/g)].map(([, name]) => name);
  const words = (question.match(/[A-Za-z]\w{2,}/g) ?? []).filter((word) => !COMMON.has(word.toLowerCase()));
  return [...new Set(names.length > 0 ? names : words)].slice(0, MOST_TERMS);
}

async function sourceLines() {
  const lines = [];
  for (const folder of ['src', 'test']) {
    for (const name of (await readdir(folder)).filter((each) => each.endsWith('.js')).sort()) {
      const texts = (await readFile(`${folder}/${name}`, 'utf8')).split(/\r?\n/);
      lines.push(...texts.map((text, index) => ({ place: `${folder}/${name}:${index + 1}`, text })));
    }
  }
  return lines;
}

const stem = (term) => term.toLowerCase().replace(/(?<=\w{3})(ing|ed|s)$/, '');
const section = (heading, items) =>
  `## ${heading}\n\n${items.map((item) => `- ${item}`).join('\n') || 'Nothing.'}`;
