import { t } from '@vscode/l10n';
import type { Command } from 'commander';

// Commander has no translations. Its hooks pass finished English, which is recognised here and worded again.

/** Call it before adding verbs, which inherit these settings. */
export function wordHelp(program: Command): void {
  program
    .configureHelp({ showGlobalOptions: true, styleTitle: wordHeading, displayWidth })
    .configureOutput({ outputError: (text, write) => write(wordMistake(text)) })
    .showHelpAfterError(t('Add --help to see how to use it.'));
}

function wordHeading(heading: string): string {
  const headings: Record<string, string> = {
    'Usage:': t('Usage:'),
    'Options:': t('Options:'),
    'Global Options:': t('Global Options:'),
    'Commands:': t('Commands:'),
  };
  return headings[heading] ?? heading;
}

const MISTAKES: [RegExp, (first: string, second: string, third: string) => string][] = [
  [/^error: unknown command '(.*)'$/m, (name) => t("error: unknown command '{0}'", name)],
  [
    /^error: unknown option '[^'\s]*\s.*/s,
    () =>
      `${t('error: text that starts with - must come last, after --, as in: junro add -- "-v is ignored"')}\n`,
  ],
  [/^error: unknown option '(.*)'$/m, (flag) => t("error: unknown option '{0}'", flag)],
  [/^error: missing required argument '(.*)'$/m, (name) => t("error: missing required argument '{0}'", name)],
  [/^error: option '(.*)' argument missing$/m, (flag) => t("error: option '{0}' needs a value", flag)],
  [
    /^error: required option '(.*)' not specified$/m,
    (flag) => t("error: required option '{0}' not specified", flag),
  ],
  [
    /^error: option '(.*?)' argument '(.*)' is invalid\. (.*)$/m,
    (flag, value, why) => t("error: option '{0}' argument '{1}' is invalid. {2}", flag, value, why),
  ],
  [
    /^error: too many arguments.* Expected (\d+) .* got (\d+)\.$/m,
    (expected, got) =>
      t('error: too many arguments: {0}, not {1}. Put quotes around text with spaces.', got, expected),
  ],
  [/^\(Did you mean (?:one of )?(.*)\?\)$/m, (names) => t('(Did you mean {0}?)', names)],
];

const wordMistake = (text: string): string =>
  MISTAKES.reduce(
    (worded, [english, word]) =>
      worded.replace(english, (_, first: string, second: string, third: string) =>
        word(first, second, third),
      ),
    text,
  );

/** Kana, kanji and full-width signs take two columns. */
const displayWidth = (text: string): number => text.replace(/[\u3000-\u9fff\uff01-\uff60]/g, '  ').length;
