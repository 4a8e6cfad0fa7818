import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';
import { test } from './list';

test('the extension activates and registers every command in its manifest', async () => {
  const extension = vscode.extensions.getExtension('junro.junro');
  assert.ok(extension, 'junro.junro is not loaded');
  await extension.activate();

  const declared: { command: string }[] = extension.packageJSON.contributes?.commands ?? [];
  assert.notEqual(declared.length, 0, 'the manifest declares no command');
  const registered = new Set(await vscode.commands.getCommands());
  const missing = declared.map(({ command }) => command).filter((command) => !registered.has(command));
  assert.deepEqual(missing, []);
});

test('nothing is written where Junro was never used', async () => {
  await vscode.commands.executeCommand('junro.cards.focus');
  await vscode.commands.executeCommand('junro.stopAll');
  const root = vscode.workspace.workspaceFolders[0].uri.fsPath;
  assert.equal(existsSync(join(root, '.git', 'junro')), false);
  assert.equal(
    execFileSync('git', ['status', '--porcelain', '--ignored'], { cwd: root, encoding: 'utf8' }),
    '',
  );
});
