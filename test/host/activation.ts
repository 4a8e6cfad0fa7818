import assert from 'node:assert/strict';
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
