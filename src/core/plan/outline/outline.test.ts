import { expect, test } from 'vitest';
import { sketch, split } from '../fixtures/sketch';

test.each([
  ['a drawn tree', 'Phase 1: Data\n├── 1.1 Schema\n└── 1.2 Page', ['Schema', 'Page ~1']],
  ["Claude Code's todos", 'Update Todos\n  ⎿  ☒ Schema\n     ☐ Page', ['[x] Schema', 'Page ~1']],
  ["Codex's plan", 'Updated Plan\n  └ ✔ Schema\n    □ Page', ['[x] Schema', 'Page ~1']],
  ['tasks without numbers', '## Task: Schema\n## Task: Page\nDepends on: Schema', ['Schema', 'Page <1']],
  ['tasks out of order', '## T3: Schema\n## T1: Page\n## T4: Form', ['Schema', 'Page ~1', 'Form ~2']],
  ['その1', '## その1：Schema\n## その2：Page\nその1が前提です。', ['Schema', 'Page <1']],
  [
    'a priority column, which holds no ids',
    '| Phase | Priority | Depends on |\n|-|-|-|\n| 1. Schema | P0 | - |\n| 2. Page | P0 | Phase 1 |',
    ['Schema', 'Page <1'],
  ],
  ['a list of phases', '## Phases\n1. Schema\n2. Page (after phase 1)', ['Schema', 'Page <1']],
  [
    'a sentence that is wrapped before its object',
    'Step 1: Schema\nStep 2: Page\nThe list depends on\nStep 1. It shows ten rows.',
    ['Schema', 'Page <1'],
  ],
  ['a title that ends on a small word', 'Step 1: Sign in\nStep 2: Sign out', ['Sign in', 'Sign out ~1']],
  [
    'numbered headings with a check of their own',
    '## 1. Schema\n- [ ] Add a\n- [ ] Add b\n\nValidation: it migrates\n## 2. Page\n- [ ] Add c\n\nValidation: it opens',
    ['Schema', 'Page ~1'],
  ],
  [
    'a phase with a list of things, beside phases of tasks',
    '## Phase 1: Data\n### T1 Schema\n## Phase 2: Web\n### T2 Page\n## Phase 3: Form\n1. Name\n2. Address',
    ['Schema', 'Page ~1', 'Form ~2'],
  ],
])('%s', (_, text, expected) => expect(sketch(split(text))).toEqual(expected));
