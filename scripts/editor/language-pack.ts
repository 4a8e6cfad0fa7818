import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';

/**
 * The editor ignores a language that it has no pack for, and real packs come from a marketplace. This one
 * translates nothing: the workbench's own words stay English, while extensions load their translations.
 */
export async function installEmptyLanguagePack(profile: string, language: string): Promise<void> {
  const translations = join(profile, `${language}.i18n.json`);
  await writeFile(translations, JSON.stringify({ version: '1.0.0', contents: {} }));
  // A pack that names no extension makes the workbench load none at all.
  const extensions = [{ extensionIdentifier: { id: 'junro.empty-language-pack' }, version: '1.0.0' }];
  const pack = { hash: 'empty', label: language, extensions, translations: { vscode: translations } };
  await writeFile(join(profile, 'languagepacks.json'), JSON.stringify({ [language]: pack }));
}
