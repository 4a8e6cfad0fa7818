import { statSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readExamples } from '../../../scripts/train/examples';
import { fit } from '../../../scripts/train/fit';
import { BUILTIN_WORKFLOWS } from './builtin';
import model from './model.json';
import { suggestWorkflow } from './suggest';
import type { Workflow } from './workflow';

const suggest = (title: string, body = '', own: Workflow[] = []) =>
  suggestWorkflow(title, body, [...BUILTIN_WORKFLOWS, ...own]);
const fullWidth = (text: string) =>
  text.replace(/[!-~]/g, (c) => String.fromCharCode(c.charCodeAt(0) + 0xfee0));

test('the model is the one that its data gives; if not, run `npm run train`', () => {
  expect(JSON.stringify(fit(readExamples())) === JSON.stringify(model)).toBe(true);
}, 30_000);

test('the model is under 200 KB', () => {
  expect(statSync(new URL('model.json', import.meta.url)).size).toBeLessThan(200_000);
});

test.each([
  ['Add a search box', 'build'],
  ['Why is search slow', 'research'],
  ['Postgres or SQLite for the queue', 'research'],
  ['Build a test-results dashboard', 'build'],
  ['Investigate and fix the login loop', 'build'],
  ['Add a "Why is it slow?" button', 'build'],
  ['Cover the refund path', 'test'],
  ['Write up the deploy process', 'docs'],
  ['検索が遅いのはなぜか', 'research'],
  ['検索を速くする', 'build'],
  ['異常系のケースを足す', 'test'],
  ['調査結果を設計書に反映', 'docs'],
])('%j gets %s, however it is typed', (title, workflow) => {
  for (const typed of [title, title.toUpperCase(), fullWidth(title), `3. **${title}**\r\n`]) {
    expect(suggest(typed).workflow, typed).toBe(workflow);
  }
});

test.each([
  ['Implement search', 'change', 'Implement'],
  ['Investigate and fix the leak', 'change', 'fix'],
  ['Where is the role checked?', 'question', 'Where is the role checked?'],
  ['調査結果を設計書に反映', 'documents', '設計書'],
  ['ＲＥＡＤＭＥを更新', 'documents', 'ＲＥＡＤＭＥ'],
  ['[Spike] Passkeys', 'label', 'Spike'],
  ['Add unit tests for the cart', 'tests', 'unit tests'],
  ['Dark mode', 'default', 'Dark mode'],
])('the reason for %j quotes it', (title, rule, evidence) => {
  expect(suggest(title).reason).toEqual({ rule, evidence });
});

test.each([
  ['Session cookies', 'They vanish after an hour.\nWhy does that happen?', 'research'],
  ['Cart', '- Write unit tests for totals\n- Test the empty state', 'test'],
  ['Authentication', '- Research JWT libraries\n- Implement the middleware', 'build'],
  ['Checkout', '- Payment form\n- Unit tests', 'build'],
  ['Add a retry', 'Why does it fail now?', 'build'],
  ['', '原因を調べてください', 'research'],
])('the body of %j decides only where the title does not', (title, body, workflow) => {
  expect(suggest(title, body).workflow).toBe(workflow);
});

describe("the user's own workflows", () => {
  const own = (name: string, edits: boolean, suggestWhen: string[]): Workflow => {
    return { name, edits, suggestWhen, purpose: '', instructions: '', attempts: 1, source: 'project' };
  };
  const workflows = [
    own('migrate', true, ['migration', 'マイグレーション', 'C++']),
    own('backfill', true, ['data migration']),
    own('bench', true, ['benchmark']),
    own('security', false, ['security']),
  ];

  test.each([
    ['Write the MIGRATIONS for tags', 'migrate'],
    ['マイグレーションを追加', 'migrate'],
    ['Port it to C++', 'migrate'],
    ['Run the data migration', 'backfill'],
    ['Add an emigration form', 'build'],
    ['Why does the migration hang?', 'research'],
    ['マイグレーションが遅い原因を調査', 'research'],
    ['Benchmark the parser', 'bench'],
    ['Review the security of uploads', 'security'],
    ['Fix the security hole', 'build'],
  ])('%j gets %s', (title, workflow) => {
    expect(suggest(title, '', workflows).workflow).toBe(workflow);
  });
});

test('any text gets a built-in workflow and a short reason', () => {
  const text = fc.string({ unit: 'grapheme', maxLength: 400, size: 'max' });
  fc.assert(
    fc.property(text, text, (title, body) => {
      const { workflow, reason } = suggest(title, body);
      expect(['research', 'build', 'test', 'docs']).toContain(workflow);
      expect([...reason.evidence].length).toBeLessThanOrEqual(60);
    }),
    { seed: 1 },
  );
});

test.each(['検証: 一覧に出るか確認する', '- **Verify:** check whether it is listed'])(
  'a body that only says how to check the work (%s) does not make it research',
  (body) => expect(suggestWorkflow('Orders list', body, BUILTIN_WORKFLOWS).workflow).toBe('build'),
);
