// What the demo agent does for each editing step of PLAN.md. An edit is a file's new text, or a function
// of its old text. Steps that can run side by side touch different files.

const testFile = (imports, body) => `import assert from 'node:assert/strict';
import { test } from 'node:test';
${imports}

${body}
`;

export const scripts = [
  {
    title: 'Add tags to notes',
    summary: 'Every #word in a new note becomes one of its tags.',
    reads: ['src/notes.js', 'test/notes.test.js'],
    edits: {
      'src/tags.js': `export function parseTags(text) {
  const tags = [...text.matchAll(/#([\\p{L}\\p{N}_-]+)/gu)].map(([, tag]) => tag.toLowerCase());
  return [...new Set(tags)];
}

/** Notes saved before tags existed have only their text. */
export const tagsOf = (note) => note.tags ?? parseTags(note.text);
`,
      'src/notes.js': (source) =>
        source
          .replace(/^export function addNote/, "import { parseTags } from './tags.js';\n\n$&")
          .replace('text: text.trim() }', 'text: text.trim(), tags: parseTags(text) }'),
      'test/tags.test.js': testFile(
        "import { addNote } from '../src/notes.js';",
        `test('tags are lower case and appear once', () => {
  assert.deepEqual(addNote([], 'Buy miso #Shopping #shopping')[0].tags, ['shopping']);
});`,
      ),
    },
  },
  {
    title: 'Implement filtering by tag',
    summary: 'Notes can be filtered by one or more tags.',
    reads: ['src/notes.js'],
    edits: {
      'src/filter.js': `import { tagsOf } from './tags.js';

export function filterByTags(notes, tags) {
  const wanted = tags.map((tag) => tag.replace(/^#/, '').toLowerCase());
  return notes.filter((note) => wanted.every((tag) => tagsOf(note).includes(tag)));
}
`,
      'test/filter.test.js': testFile(
        "import { filterByTags } from '../src/filter.js';",
        `test('a note must carry every tag', () => {
  const notes = [{ tags: ['home'] }, { tags: ['home', 'urgent'] }];
  assert.deepEqual(filterByTags(notes, ['#Home', 'urgent']), [notes[1]]);
});`,
      ),
    },
  },
  {
    title: 'Implement Markdown export',
    summary: 'Notes export to Markdown, with one heading for each tag.',
    reads: ['src/storage.js'],
    edits: {
      'src/export.js': `import { tagsOf } from './tags.js';

export function toMarkdown(notes) {
  const tags = [...new Set(notes.flatMap(tagsOf))].sort();
  const groups = tags.map((tag) => [tag, notes.filter((note) => tagsOf(note).includes(tag))]);
  groups.push(['Untagged', notes.filter((note) => tagsOf(note).length === 0)]);
  return groups
    .filter(([, members]) => members.length > 0)
    .map(([heading, members]) => \`## \${heading}\\n\\n\${members.map((note) => \`- \${note.text}\\n\`).join('')}\`)
    .join('\\n');
}
`,
      'test/export.test.js': testFile(
        "import { toMarkdown } from '../src/export.js';",
        `test('a note with two tags is under both headings', () => {
  assert.equal(toMarkdown([{ text: 'Tea', tags: ['b', 'a'] }]), '## a\\n\\n- Tea\\n\\n## b\\n\\n- Tea\\n');
});`,
      ),
    },
  },
  {
    title: 'Write tests for the whole flow',
    summary: 'A test takes old and new notes through saving, loading, filtering and export.',
    reads: ['src/storage.js', 'src/notes.js'],
    edits: {
      'test/flow.test.js': testFile(
        `import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { toMarkdown } from '../src/export.js';
import { filterByTags } from '../src/filter.js';
import { addNote } from '../src/notes.js';
import { loadNotes, saveNotes } from '../src/storage.js';`,
        `test('notes from before and after tags are exported together', async (t) => {
  const folder = await mkdtemp(join(tmpdir(), 'pocket-notes-'));
  t.after(() => rm(folder, { recursive: true }));
  const file = join(folder, 'notes.json');
  await saveNotes(file, [{ id: 1, text: 'Rice #food' }, { id: 2, text: 'Call the bank' }]);
  await saveNotes(file, addNote(await loadNotes(file), 'Miso #food'));

  const food = filterByTags(await loadNotes(file), ['food']);
  assert.equal(toMarkdown(food), '## food\\n\\n- Rice #food\\n- Miso #food\\n');
});`,
      ),
    },
  },
  {
    title: 'Document tags and export',
    summary: 'The README explains tags, filtering and export.',
    reads: ['README.md', 'src/notes.js'],
    edits: {
      'README.md': (readme) => `${readme.split('\n## Tags')[0]}
## Tags and export

Any \`#word\` in a note is a tag. Letter case does not matter.

\`\`\`js
import { toMarkdown } from './src/export.js';
import { filterByTags } from './src/filter.js';
import { addNote } from './src/notes.js';

const notes = addNote([], 'Buy miso #shopping');
console.log(toMarkdown(filterByTags(notes, ['shopping'])));
\`\`\`
`,
    },
  },
];
