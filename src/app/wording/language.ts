import { config, type l10nJsonFormat } from '@vscode/l10n';
import { platform } from '../../process/platform';

// Each bundled program has its own copy of this state, and of @vscode/l10n's, so each one chooses for itself.

let spoken = 'en';

/** From now on `t` answers from `contents`. */
export function speak(language: string, contents: l10nJsonFormat): void {
  spoken = language;
  config({ contents });
}

/** For the environment of another of Junro's programs, so that it speaks as this one does. */
export const sameLanguage = (): { JUNRO_LANG: string } => ({ JUNRO_LANG: spoken });

/** For a program that has no editor to ask. */
export async function speakAsEnvironmentSays(): Promise<void> {
  const { JUNRO_LANG, LC_ALL, LC_MESSAGES, LANG } = process.env;
  const locale = JUNRO_LANG || LC_ALL || LC_MESSAGES || LANG || systemLocale();
  if (/^ja(panese)?(?![a-z])/i.test(locale.trim())) speak('ja', (await import('./japanese')).japanese);
}

/** On Linux the variables are the system's locale, and starting `Intl` would only cost time. */
const systemLocale = (): string =>
  platform.localeIsInEnvironment ? 'C' : new Intl.DateTimeFormat().resolvedOptions().locale;
