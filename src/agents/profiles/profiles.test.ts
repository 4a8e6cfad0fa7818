import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { newFolder, runScript, taskOf } from '../fixtures/run';
import { resolveAgent } from '../registry';
import { codexEvents } from './codex-events';
import { codexRefusals } from './codex-refusals';
import { geminiEvents } from './gemini-events';

const lines = (...values: object[]) => values.map((value) => JSON.stringify(value));

describe.each(['claude', 'codex', 'gemini', 'takt'])('%s', (name) => {
  test.each([true, false])(
    'keeps card text and blanket permission out of its argv (edits: %s)',
    async (edits) => {
      const agent = resolveAgent(name, {});
      const task = taskOf({
        brief: 'CARD TEXT\n'.repeat(2000),
        edits,
        model: 'big',
        allowedCommands: ['a\nb'],
      });
      const { argv } = await agent.prepare(task);
      for (const words of [argv, agent.interactive?.(task, undefined) ?? argv]) {
        expect(words).toContain('--model=big');
        // A Windows shim cuts an argument at a line break, and a command at 8191 characters.
        expect(words.join(' ')).not.toMatch(/CARD TEXT|\n|danger|bypass|yolo/i);
      }
    },
  );
});

test.each(['claude', 'codex', 'gemini'])(
  'taking over from %s resumes its session, or points at the brief',
  (name) => {
    const task = taskOf();
    const { interactive } = resolveAgent(name, {});
    expect(interactive?.(task, 'id-1').join(' ')).toMatch(/resume.* id-1$/);
    expect(interactive?.(task, undefined).at(-1)).toContain(task.briefFile);
  },
);

test('a Codex command is shown once, as the model wrote it, and a patch by its files', () => {
  const command = { id: 'a', type: 'command_execution', command: `/bin/zsh -lc "rg 'a b' src"` };
  const patch = { id: 'b', type: 'file_change', changes: [{ path: '/repo/a.ts' }] };
  const stream = lines(
    { type: 'item.started', item: command },
    { type: 'item.completed', item: command },
    { type: 'item.completed', item: patch },
  );
  expect(stream.flatMap(codexEvents('/repo'))).toEqual([
    { type: 'tool', action: 'search', target: "rg 'a b' src" },
    { type: 'tool', action: 'edit', target: 'a.ts' },
  ]);
});

test("what Codex's sandbox stopped is found in the thread's record", async () => {
  const home = newFolder();
  const calls = [
    [`text(await tools.exec_command({cmd:'npm i x'}))`, 'you cannot ask for escalated permissions'],
    [String.raw`await tools.exec_command({ cmd: "node \"a b\"" })`, 'listen EPERM: operation not permitted'],
    [`await tools.exec_command({cmd:"cat log"})`, 'Read-only file system'],
    [`await tools.exec_command({cmd:"make"})`, '{"exit_code":0,"output":"Read-only file system"}'],
    [`await tools.exec_command({cmd:"npm test"})`, '1 failed'],
  ].flatMap(([input, text], id) =>
    lines({ payload: { call_id: `${id}`, input } }, { payload: { call_id: `${id}`, output: [{ text }] } }),
  );
  mkdirSync(join(home, 'sessions', '2026'), { recursive: true });
  writeFileSync(join(home, 'sessions', '2026', 'rollout-t1.jsonl'), calls.join('\n'));
  expect(await codexRefusals(home, 't1')).toEqual(
    ['npm i x', 'node "a b"'].map((command) => ({ type: 'denied', command })),
  );
});

test('Codex runs where .codex is a file', async () => {
  const folder = newFolder();
  writeFileSync(join(folder, '.codex'), '');
  const run = await runScript('', { as: 'codex', folder, allowedCommands: ['npm test'] });
  expect(run.ending).toBe('answered');
});

test("Gemini's answer is its pieces since the last tool call", () => {
  const piece = (content: string) => ({ type: 'message', role: 'assistant', content });
  const stream = lines(
    { type: 'message', role: 'user', content: 'The brief' },
    piece('Looking.'),
    { type: 'tool_use', tool_id: 'a', tool_name: 'glob', parameters: { pattern: '*.ts', limit: 3 } },
    piece('Found '),
    piece('it.'),
    { type: 'result', status: 'success', stats: { total_tokens: 5 } },
  );
  expect(stream.flatMap(geminiEvents('/repo').read)).toEqual([
    { type: 'say', text: 'Looking.' },
    { type: 'tool', action: 'search', target: '*.ts' },
    { type: 'say', text: 'Found it.' },
    { type: 'usage', usage: { tokens: 5 } },
    { type: 'answer', text: 'Found it.' },
  ]);
});

test("TAKT's answer is the reports and last step of this run, not of an earlier one", async () => {
  const folder = newFolder();
  mkdirSync(join(folder, '.takt/runs/9-earlier'), { recursive: true });
  const log = lines(...['First.', 'Last.'].map((content) => ({ type: 'step_complete', content }))).join('\n');
  const script = `
    for (const name of ['logs', 'reports']) fs.mkdirSync('.takt/runs/1-now/' + name, { recursive: true });
    fs.writeFileSync('.takt/runs/1-now/logs/a.jsonl', ${JSON.stringify(log)});
    fs.writeFileSync('.takt/runs/1-now/reports/summary.md', process.argv.slice(2, 5).join(' '));`;
  const run = await runScript(script, { as: 'takt', folder, taktWorkflow: 'build-step' });
  expect(run.answer).toBe('--pipeline --skip-git --workflow=build-step\n\nLast.');
});
