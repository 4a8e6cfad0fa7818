import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

export type Settings = Record<string, unknown>;

/** No welcome page, no chat, no agent that starts unasked and nothing that asks the network. */
const QUIET: Settings = {
  'junro.planner': false,
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.enableExperiments': false,
  'chat.disableAIFeatures': true,
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'git.openRepositoryInParentFolders': 'never',
  'json.schemaDownload.enable': false,
  'npm.fetchOnlinePackageInfo': false,
  'typescript.disableAutomaticTypeAcquisition': true,
  'telemetry.telemetryLevel': 'off',
  'update.mode': 'none',
};

/** The options that keep an editor's settings and extensions inside `profile`. Every VS Code fork takes them. */
export function profileOptions(profile: string): string[] {
  return ['--user-data-dir', profile, '--extensions-dir', join(profile, 'extensions')];
}

export function writeUserSettings(profile: string, settings: Settings = {}): Promise<void> {
  return write(join(profile, 'User'), { ...QUIET, ...settings });
}

/** These override the user's, and are the only ones that a running code-server reads again. */
export function writeRemoteSettings(profile: string, settings: Settings): Promise<void> {
  return write(join(profile, 'Machine'), settings);
}

async function write(folder: string, settings: Settings): Promise<void> {
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, 'settings.json'), JSON.stringify(settings, null, 2));
}
