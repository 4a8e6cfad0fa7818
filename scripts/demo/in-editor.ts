import { once } from 'node:events';
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { downloadAndUnzipVSCode, resolveCliPathFromVSCodeExecutablePath } from '@vscode/test-electron';
import { hasDisplay } from '../editor/display';
import { profileOptions, writeUserSettings } from '../editor/profile';
import { startCodeServer } from '../editor/server';
import { firstOnPath, runVisibly, VSIX } from '../programs';
import type { Sample } from './sample';

const EDITORS = ['code', 'cursor', 'codium', 'code-insiders', 'windsurf'];
const SETTINGS = { 'junro.agent': 'demo', 'security.workspace.trust.enabled': false };
const NEXT_STEPS = `
In the editor:
  1. Copy all of PLAN.md, press F1 and run "Junro: Split Plan from Clipboard".
  2. Run "Junro: Send Ready Cards to Agents". The agent is scripted: it needs no key and calls no model.
  3. When the cards are done, press Apply to bring their work into your branch.`;

/** Tries each way of getting an editor, best first. False when none works. */
export async function showInEditor(sample: Sample): Promise<boolean> {
  const ways = hasDisplay() ? [inOwnEditor, inDownloadedEditor, inCodeServer] : [inCodeServer];
  for (const show of ways) {
    try {
      await show(sample);
      return true;
    } catch (error) {
      console.log(error instanceof Error ? error.message : error);
    }
  }
  return false;
}

async function inOwnEditor(sample: Sample): Promise<void> {
  // There, `code` forwards to a window elsewhere and would install into the person's own profile.
  const forwards = process.env.VSCODE_IPC_HOOK_CLI ?? process.env.WSL_DISTRO_NAME;
  const editor = forwards ? undefined : await firstOnPath(...EDITORS);
  if (!editor) throw new Error('No desktop editor is on PATH.');
  await inDesktop(editor, sample);
}

async function inDownloadedEditor(sample: Sample): Promise<void> {
  await inDesktop(resolveCliPathFromVSCodeExecutablePath(await downloadAndUnzipVSCode()), sample);
}

async function inDesktop(editor: string, { folder, plan }: Sample): Promise<void> {
  const profile = await mkdtemp(join(tmpdir(), 'junro-profile-'));
  await writeUserSettings(profile, SETTINGS);
  runVisibly(editor, [...profileOptions(profile), '--install-extension', VSIX]);
  runVisibly(editor, [...profileOptions(profile), '--new-window', folder, plan]);
  console.log(`Opened ${folder} in a profile of its own.\n${NEXT_STEPS}`);
}

async function inCodeServer({ folder, plan }: Sample): Promise<void> {
  const server = await startCodeServer({ vsix: VSIX, settings: SETTINGS });
  console.log(`\nOpen this in a browser:\n  ${server.urlOf(folder, { openFile: plan })}\n${NEXT_STEPS}`);
  console.log('\nPress Ctrl+C here to stop the editor.');
  await Promise.race(['SIGINT', 'SIGTERM', 'SIGHUP'].map((signal) => once(process, signal)));
  await server.stop();
}
