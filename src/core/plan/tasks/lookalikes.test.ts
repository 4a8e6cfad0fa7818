import { expect, test } from 'vitest';
import { split } from '../fixtures/sketch';

const titles = (text: string) => split(text).cards.map((card) => card.title);
const WORK = ['Create the schema', 'Build the page'];

test.each([
  [
    'standards',
    '- [ ] Create the schema\n  - NIP-11 fields\n  - NIP-01 rows\n- [ ] Build the page\n  - NIP-11 limits',
  ],
  [
    'one standard',
    '1. Create the schema\n   - PEP-8 に合わせる\n2. Build the page\n   - CSP-3 準拠のヘッダを返す\n   - CSP-3 違反を記録する',
  ],
  [
    'screens',
    '## Step 1: Create the schema\n- G20-A の列\n- G20-B: 一覧\n## Step 2: Build the page\n- G20-A: 入力\n- G20-B: 一覧',
  ],
  ['regions', '### 1. Create the schema\n- eu-west-1 only\n### 2. Build the page\n- us-east-2 too'],
  ['a ticket', '## Step 1: Create the schema\nOPS-4120 has the details\n## Step 2: Build the page\nText.'],
])('details that open with %s stay details', (_, text) => expect(titles(text)).toEqual(WORK));

test.each([
  ['count up', '## 1. Data\n- T1: Schema\n## 2. Web\n- T2: Page', ['Schema', 'Page']],
  ['are tickets', '## 1. Data\n- DB-31: Create the schema\n## 2. Web\n- UI-7: Build the page', WORK],
])('ids that %s are sub-tasks', (_, text, expected) => expect(titles(text)).toEqual(expected));

const CASES =
  '## Tests\n- [ ] T1 A good login succeeds\n- [ ] T2 A bad state is refused\n- [ ] T3 The nonce is fresh\n';

test('test cases with ids do not displace the work', () => {
  expect(titles(`## Server\n- [ ] 1. Create the schema\n- [ ] 2. Build the page\n${CASES}`)).toEqual(WORK);
});

test('test cases are the work when there is no other', () => expect(titles(CASES)).toHaveLength(3));

test('an id that is the subject of a sentence keeps its letter', () => {
  expect(titles('- [ ] G20-A の画面を作る\n- [ ] G20-B の画面を作る')).toEqual([
    'G20-A の画面を作る',
    'G20-B の画面を作る',
  ]);
});
