import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { refusalOf } from '../refusal';
import { EXPECTED } from './fixtures/expected';
import { assertSound, fixture, refusalFrom, sketch, split } from './fixtures/sketch';
import { MAX_PLAN_DEPTH, MAX_PLAN_LENGTH, MAX_PLAN_LINES, MAX_TASKS } from './limits';

const NAMES = Object.keys(EXPECTED);

test.each(NAMES)('%s', (name) => {
  const draft = split(fixture(name));
  expect(sketch(draft)).toEqual(EXPECTED[name]);
  assertSound(draft);
});

const indented = (text: string, indent: (spaces: string) => string) => text.replace(/^ +/gm, indent);
const bullets = (bullet: string) => (text: string) => text.replace(/^( *)- /gm, `$1${bullet}`);
const VARIANTS: Record<string, (text: string) => string> = {
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'lone CR': (text) => text.replaceAll('\n', '\r'),
  'a byte-order mark': (text) => `\ufeff${text}`,
  'full-width digits': (text) => text.replace(/\d(?!\ufe0f)/g, (digit) => '０１２３４５６７８９'[digit]),
  'full-width spaces': (text) =>
    indented(text, (spaces) => '\u3000'.repeat(spaces.length / 2)).replaceAll(' ', '\u3000'),
  'no-break spaces': (text) => text.replaceAll(' ', '\u00a0'),
  tabs: (text) =>
    indented(text, (spaces) => '\t'.repeat(spaces.length / 2)).replace(/^(\t*(?:-|\d\.)) /gm, '$1\t'),
  'trailing spaces': (text) => text.replaceAll('\n', '  \n'),
  'star bullets': bullets('* '),
  'plus bullets': bullets('+ '),
  'round bullets': bullets('• '),
  'Japanese bullets': bullets('・'),
  'upper case': (text) => text.toUpperCase(),
  'lower case': (text) => text.toLowerCase(),
  'blank lines everywhere': (text) => `\n\n${text.replaceAll('\n', '\n\n')}`,
  'no blank lines': (text) => text.replace(/\n+/g, '\n'),
  'an indented paste': (text) => text.replace(/^/gm, '    '),
  'a quoted paste': (text) => text.replace(/^/gm, '> '),
  'colour codes': (text) => text.replace(/^.+/gm, '\x1b[1;38;5;12m$&\x1b[0m'),
  'NUL padding': (text) => text.replaceAll('\n', '\0\n'),
  "a terminal's frame": (text) => `╭────╮\n${text.replace(/^.*/gm, '│ $&  │')}\n╰────╯`,
  'a heading on top': (text) => `# Notes\n\n${text}`,
  'a line on top': (text) => `From Tuesday's chat\n\n${text}`,
  'one fence around it': (text) => `\`\`\`markdown\n${text}\`\`\`\n`,
  'a bare fence and a greeting': (text) => `Here you are:\n\n\`\`\`\n${text}\`\`\`\n\nAnything else?`,
};

test.each(Object.keys(VARIANTS))('%s gives the same cards', (variant) => {
  const comparable = (lines: string[]) =>
    variant.endsWith('case') ? lines.map((line) => line.toLowerCase()) : lines;
  for (const name of NAMES) {
    const [clean, varied] = [fixture(name), VARIANTS[variant](fixture(name))].map((text) => split(text));
    const summary = (draft: typeof clean) =>
      comparable([name, ...sketch(draft), ...draft.cards.flatMap((card) => card.doneWhen)]);
    expect.soft(summary(varied)).toEqual(summary(clean));
    assertSound(varied);
  }
});

describe('what a card keeps', () => {
  const draft = split(fixture('chat-steps'));

  test('its details, its done-when and its lines', () => {
    expect(draft.cards[2]).toMatchObject({
      body: '1. Add the migration\n2. Add the repository class',
      doneWhen: ['the migration runs twice without error'],
      lines: [20, 24],
    });
  });

  test('none of the words that close the chat', () => {
    const { cards, leftovers } = split(
      '## Step 1: Schema\n## Step 2: Page\nOne form.\n\nWould you like me to:\n1. Write it?',
    );
    expect([cards[1].body, leftovers]).toEqual(['One form.', [[5, 6]]]);
  });

  test('a bold instruction as its title, and the sentence after it as its goal', () => {
    const [card] = split('1. **Add a client**: Use the pooled one.\n2. Test it').cards;
    expect(card).toMatchObject({ title: 'Add a client', body: '**Add a client**: Use the pooled one.' });
  });

  test('all the words of a title that was too long', () => {
    const rest =
      'so that the nightly job and the export page share one code path, and keep the old names working for a release';
    const [card] = split(`1. **Extract the exporter** ${rest}\n2. Test it`).cards;
    expect(card).toMatchObject({ title: 'Extract the exporter', body: `**Extract the exporter** ${rest}` });
  });

  test("the plan's constraints become invariants, and the rest is left over", () => {
    expect(draft.invariants).toEqual([
      'Keep the public API backward compatible.',
      'No new runtime dependencies',
      'All times are stored in UTC',
    ]);
    expect(draft.leftovers.at(0)).toEqual([1, 13]);
    expect(draft.cards.at(-1).body).toBe('');
  });
});

test.each([
  ['x'.repeat(MAX_PLAN_LENGTH + 1), { kind: 'plan-too-large', limit: MAX_PLAN_LENGTH }],
  [
    Array.from({ length: 40 }, (_, depth) => `${'  '.repeat(depth)}- Add it`).join('\n'),
    { kind: 'plan-too-deep', limit: MAX_PLAN_DEPTH },
  ],
  ['x\n'.repeat(MAX_PLAN_LINES), { kind: 'plan-too-many-lines', limit: MAX_PLAN_LINES }],
  ['- [ ] Add it\n'.repeat(MAX_TASKS + 1), { kind: 'plan-too-many-tasks', limit: MAX_TASKS }],
])('input past a limit is refused (%#)', (text, refusal) =>
  expect(refusalFrom(() => split(text))).toEqual(refusal),
);

test('any mix of plan lines and noise gives a sound draft or a refusal', () => {
  const id = fc.integer({ min: 1, max: 6 });
  const line = fc.oneof(
    { weight: 4, arbitrary: fc.constantFrom(...NAMES.flatMap((name) => fixture(name).split('\n'))) },
    {
      weight: 3,
      arbitrary: fc
        .tuple(fc.constantFrom('- [ ] T', '## Step ', '## Phase ', ''), id, id)
        .map(([marker, a, b]) => `${marker}${a}. Add a field (after ${b})`),
    },
    {
      weight: 2,
      arbitrary: fc
        .tuple(id, fc.constantFrom(' → T', ' blocks T', '〜', ' は Phase '), id)
        .map(([a, verb, b]) => `T${a}${verb}${b} に依存`),
    },
    { weight: 1, arbitrary: fc.string({ unit: 'binary', maxLength: 20 }) },
  );
  const text = fc.array(fc.tuple(fc.constantFrom('', '', '', '  ', '\t'), line), {
    maxLength: 60,
    size: 'max',
  });
  let drafts = 0;
  fc.assert(
    fc.property(text, fc.boolean(), (lines, keepSteps) => {
      try {
        assertSound(split(lines.map((parts) => parts.join('')).join('\n'), keepSteps));
        drafts++;
      } catch (error) {
        if (refusalOf(error)?.kind !== 'no-tasks') throw error;
      }
    }),
    { seed: 4, numRuns: 300 },
  );
  expect(drafts).toBeGreaterThan(200);
});
