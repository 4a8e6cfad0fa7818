import { expect, test } from 'vitest';
import { refusalFrom, split } from '../fixtures/sketch';

const titles = (text: string) =>
  split(text)
    .cards.map((card) => card.title)
    .join(' | ');

test.each([
  ['### Step 1: ', '### Step 2: '],
  ['**Step 1 — ', '**Step 2 — '],
  ['## ✅ STEP 01. ', '## ✅ STEP 02. '],
  ['### Step One: ', '### Step Two: '],
  ['## Part A: ', '## Part B: '],
  ['## Phase I - ', '## Phase II - '],
  ['ステップ１：', 'ステップ２：'],
  ['【手順1】', '【手順2】'],
  ['### ステップ① ', '### ステップ② '],
  ['## 第一段階：', '## 第二段階：'],
  ['1️⃣ ', '2️⃣ '],
  ['①', '②'],
  ['１．', '２．'],
  ['(1) ', '(2) '],
  ['1) ', '2) '],
  ['1. ', '1. '],
  ['1\\. ', '2\\. '],
  ['a. ', 'b. '],
  ['### 1-1. ', '### 1-2. '],
  ['- [ ] T016 [P] [US1] ', '- [ ] T016b '],
  ['- [ ] **AUTH-12**: ', '- [ ] **UI-3**: '],
  ['### [TASK-001] ', '### [TASK-002] '],
  ['### PR #1: ', '### PR #2: '],
  ['1. [ ] ', '2. [ ] '],
  ['☐ ', '☐ '],
  ['・', '・'],
  ['### ', '### '],
])('markers %j and %j are dropped from the titles', (first, second) => {
  expect(titles(`${first}Create the schema\n${second}Build the page`)).toBe(
    'Create the schema | Build the page',
  );
});

test.each([
  [
    'steps within phases',
    '## Phase 1: Data\n### Step 1: Schema\n### Step 2: Seeds\n## Phase 2: Web\n### Step 3: Page',
    'Schema | Seeds | Page',
  ],
  [
    'a phase without steps beside phases with them',
    '## Phase 1: Data\n### 1.1 Schema\n### 1.2 Seeds\n## Phase 2: Launch\n- Announce it',
    'Schema | Seeds | Launch',
  ],
  [
    'numbered lists within phases',
    '## Phase 1: Data\n1. **Schema**\n   - users\n2. **Seeds**\n## Phase 2: Web\n3. **Page**',
    'Schema | Seeds | Page',
  ],
  [
    'phases written to one template',
    '## Phase 1: Data\n### Changes Required\n#### 1. Models\n#### 2. Seeds\n### Success Criteria\n- [ ] Tests pass\n## Phase 2: Web\n### Changes Required\n#### 1. Page\n### Success Criteria\n- [ ] Lint passes',
    'Data | Web',
  ],
  [
    'steps with long lists in them',
    '## Step 1: Schema\n1. Add a\n2. Add b\n3. Add c\n4. Add d\n5. Add e\n## Step 2: Page\nText.',
    'Schema | Page',
  ],
  [
    'numbered headings with lists in them',
    '## 1. Schema\n1. Add a\n2. Add b\n3. Add c\n## 2. Page\n1. Add d\n2. Add e',
    'Schema | Page',
  ],
  [
    'checkboxes under numbered headings',
    '## 1. Data\n- [ ] Schema\n- [ ] Seeds\n## 2. Web\n- [ ] Page',
    'Schema | Seeds | Page',
  ],
  [
    'parents numbered 1.0',
    '- [ ] 1.0 Data\n  - [ ] 1.1 Schema\n  - [ ] 1.2 Seeds\n- [ ] 2.0 Web\n  - [ ] 2.1 Page',
    'Schema | Seeds | Page',
  ],
  [
    'bullets under areas',
    '## Backend\n- Add the table\n- Add the route\n## Frontend\n- Build the page',
    'Add the table | Add the route | Build the page',
  ],
  [
    'numbers that run on under bold areas',
    '**Backend**\n1. Add the table\n2. Add the route\n\n**Frontend**\n3. Build the page',
    'Add the table | Add the route | Build the page',
  ],
  [
    'headings that are instructions',
    '# Plan\n## Context\nText.\n## Add the table\n- Add a\n- Add b\n## Build the page\n- Add c\n## Verification\n1. Run it\n2. Check it',
    'Add the table | Build the page',
  ],
  [
    'an overview in the same form',
    'Step 1: Schema\nStep 2: Page\n\nIn detail:\n\nStep 1: Create the schema\nTwo tables.\nStep 2: Build the page\nOne form.',
    'Create the schema | Build the page',
  ],
  [
    'a closing checklist',
    '## Step 1: Schema\nText.\n## Step 2: Page\nText.\n## Checklist\n- [ ] Schema made\n- [ ] Seeds run\n- [ ] Page opens\n- [ ] Tests pass',
    'Schema | Page',
  ],
  [
    'a numbered summary',
    '## 1. Create the schema\n## 2. Build the page\n## 3. Summary\nDone.',
    'Create the schema | Build the page',
  ],
  [
    'a step named like a section',
    '## 1. Project structure\nText.\n## 2. Create the schema\n## 3. Build the page',
    'Project structure | Create the schema | Build the page',
  ],
  [
    'chapters with unusual names',
    '## 1. 画面仕様\n本文\n## 2. データ\n本文\n## 3. 実装タスク\n- [ ] 表を作る\n- [ ] 画面を作る',
    '表を作る | 画面を作る',
  ],
  [
    'facts listed before the work',
    'Three things are slow:\n1. The query is unindexed\n2. Images are large\n3. Nothing is cached\n\nHere is what to do:\n1. Add an index\n2. Resize images',
    'Add an index | Resize images',
  ],
  [
    'a table drawn by a terminal',
    '┌───┬──────┐\n│ # │ Task │\n├───┼──────┤\n│ 1 │ Schema │\n├───┼──────┤\n│ 2 │ Page │\n└───┴──────┘',
    'Schema | Page',
  ],
  [
    'chapters around lettered steps',
    '### 1. Architecture Overview\nText.\n### 2. Step-by-Step Implementation\n#### A. Set up the server\n#### B. Build the canvas\n### 3. Key Considerations\nText.',
    'Set up the server | Build the canvas',
  ],
  [
    'steps of which most are named like chapters',
    '## 1. Define the scope\n## 2. Requirements\n## 3. Architecture\n## 4. Tech stack\n## 5. Deploy',
    'Define the scope | Requirements | Architecture | Tech stack | Deploy',
  ],
  [
    'a heading for each file',
    '## Changes\n### `limit.ts`\n- Add a bucket\n### `server.ts`\n- Register it',
    'limit.ts | server.ts',
  ],
  ['a span of weeks', '**Week 1: Schema**\n- a\n\n**Week 2-3: Page**\n- b', 'Schema | Page'],
  [
    'steps under an overview',
    '## Overview\n### Step 1: Schema\nText.\n### Step 2: Page\nText.\n## Testing\n1. Run it\n2. Check it\n3. Verify it',
    'Schema | Page',
  ],
  [
    'checkboxes under any topic',
    '## Features\n- [ ] Schema\n## Done\n- [x] Page\n## Future\n- [ ] Form\n## Definition of done\n- [ ] Tests pass',
    'Schema | Page | Form',
  ],
  [
    'code that lost its fence',
    'Step 1: Schema\nbash\nCopy\n# 1. Install it\nnpm i\n# 2. Run it\nnpm start\nStep 2: Page\n# page.py\nprint(1)\nStep 3: Form',
    'Schema | Page | Form',
  ],
  ['a table copied as tabs', 'No\tタスク\t依存\n1\t表を作る\t-\n2\t画面を作る\t1', '表を作る | 画面を作る'],
  [
    'a list that lost its numbers',
    'Here is the plan:\n\nCreate the schema\n\nBuild the page\n\nWrite tests',
    'Create the schema | Build the page | Write tests',
  ],
  [
    'titles that open like ids',
    '- [ ] S3 bucket for uploads\n- [ ] i18n for the page\n- [ ] 2FA for admins\n- [ ] E2E tests',
    'S3 bucket for uploads | i18n for the page | 2FA for admins | E2E tests',
  ],
  [
    'code in titles',
    '1. Add `__init__.py` to **pkg_a**\n2. Ignore `**/*.log` and .env',
    'Add __init__.py to pkg_a | Ignore **/*.log and .env',
  ],
  [
    'a fence that never closes',
    '## Step 1: Schema\n```sql\ncreate table t\n## Step 2: Page',
    'Schema | Page',
  ],
  [
    'tasks of two code families, some with long ids',
    '### 1. DB-1: Schema\n### 2. Page\n### 3. UI-2: Form',
    'Schema | Page | Form',
  ],
  [
    'a step added between two',
    '## Step 1: Schema\n## Step 1.5: Seeds\n## Step 2: Page',
    'Schema | Seeds | Page',
  ],
  [
    'a last checkbox without an id',
    '- [ ] T1 Schema\n- [ ] T2 Page\n- [ ] Announce it',
    'Schema | Page | Announce it',
  ],
  [
    'steps with lettered variants',
    '## Step 1: Schema\n## Step 2a: Page\n## Step 2b: Form',
    'Schema | Page | Form',
  ],
  [
    'tasks gathered by priority, and what is left out',
    '## 優先度: 高\n### 1. 検索の追加\n## 優先度: 低\n### 2. 並べ替えの追加\n### 3. 対象外の項目\n- 印刷',
    '検索の追加 | 並べ替えの追加',
  ],
  [
    'the table at the end of a design with numbered chapters',
    '## 1. データ\n### 1.1 表\n列は三つ。\n### 1.2 索引\n名前順。\n## 2. 画面\n### 2.1 一覧\n十件ずつ。\n## 3. 実装順\n| 段階 | 内容 | 依存 |\n|-|-|-|\n| a | 表の追加 | なし |\n| b | 一覧の追加 | a |\n| 将来 | 印刷 | |',
    '表の追加 | 一覧の追加',
  ],
  [
    "Cursor's todos above a longer list",
    '---\ntodos:\n  - id: db\n    content: Schema\n  - id: ui\n    content: Page\n---\n## Steps\n### Step 1: Add a table\n- Two columns\n### Step 2: Add an index\n### Step 3: Add a form',
    'Schema | Page',
  ],
  [
    'a script that writes a fence',
    '## Task 1: Schema\n```sh\ncat <<END\n```sql\nselect 1\n```\nEND\n```\n## Task 2: Page\n```\nmake\n```',
    'Schema | Page',
  ],
  [
    'records with a title field',
    'Issue-1\nSize: S\nTitle: Schema\nDepends on: -\n\nIssue-2\nTitle: Page',
    'Schema | Page',
  ],
  [
    'tasks under P0 and P1',
    '## P0 - Now\n### 1. Add a schema\n## P1 - Soon\n### 2. Add a page',
    'Add a schema | Add a page',
  ],
  [
    'a list of what was already completed',
    '## L1: Schema\n## L2: Page\n## What was already completed\n- M1: Login\n- M2: Logout\n- M3: Help',
    'Schema | Page',
  ],
  [
    'a range in a note',
    '- [ ] T1 [基盤] Schema\n- [ ] T2 a/__tests__/b\n## Left\n- T1-T2: all',
    'Schema | a/__tests__/b',
  ],
  [
    'the steps that a proposal ends with',
    '## 1. 背景\n## 2. 構成\n### ① 表の分離\n### ② 型の汎用化\n## 3. 今後の実装ステップ\n1. 表の追加\n2. 画面の追加',
    '表の追加 | 画面の追加',
  ],
  [
    'prompts under their steps',
    '## Step 1: Schema\n**Prompt 1:**\n```\nMake tables.\n```\n## Step 2: Page\n**Prompt 2:**\n```\nMake a page.\n```',
    'Schema | Page',
  ],
])('%s', (_, text, expected) => expect(titles(text)).toBe(expected));

test.each([
  '',
  ' \n\n',
  'Thanks, that was helpful. I think the cache is the problem.\nWe can talk tomorrow.',
  'キャッシュが原因だと思います。\n明日また相談します。\nよろしくお願いします。',
  '# Fruit\n- Apples\n- Pears',
  '## Risks\n1. Add too much and it breaks\n2. Run out of time',
  '```python\n# 1. Create the schema\n# 2. Build the page\n```',
  '| Name | Age |\n|---|---|\n| a | 1 |\n| b | 2 |',
])('%j has no tasks', (text) => expect(refusalFrom(() => split(text))).toEqual({ kind: 'no-tasks' }));

test.each([
  ['- [x] Schema\n- [ ] Page'],
  ['## Step 1: Schema ✅\n## Step 2: Page'],
  ['## Step 1: Schema (done)\n## Step 2: Page'],
  ['## タスク1: Schema【完了】\n## タスク2: Page'],
  ['## Task 1: Schema\n**Status:** Completed\n## Task 2: Page\n**Status:** Not completed'],
  ['## Task 1: Schema\n- [x] a\n- [x] b\n## Task 2: Page\n- [x] c\n- [ ] d'],
  ['1. ~~Schema~~\n2. Page'],
  ['- ✅ Schema\n- ⬜ Page'],
])('in %j only the first is done', (text) => {
  expect(split(text).cards.map(({ title, done }) => [title, done])).toEqual([
    ['Schema', true],
    ['Page', false],
  ]);
});

test('a tick that only decorates the headings finishes nothing', () => {
  expect(split('## ✅ Step 1: Schema\n## ✅ Step 2: Page').cards.map((card) => card.done)).toEqual([
    false,
    false,
  ]);
});
