import { t } from '@vscode/l10n';
import type { EngineRefusal } from '../../core/run/refusal';

const LINES_SHOWN = 3;
const LONGEST_LINE = 300;

/** `detail` says what happened, and goes on with what the engine's command printed. Its last lines tell most. */
export function wordEngineTrouble(detail: string): string {
  const [what = '', ...printed] = detail.split('\n');
  const last = printed.slice(-LINES_SHOWN).map((line) => line.trim().slice(0, LONGEST_LINE));
  return [what, ...last].join(' ');
}

export const wordEngineLost = (name: string, detail: string): string =>
  t('The engine {0} gave no result. {1} Any work so far is kept.', name, wordEngineTrouble(detail));

export function wordEngineRefusal(refusal: EngineRefusal): string {
  switch (refusal.kind) {
    case 'unknown-engine':
      return refusal.known.length > 0
        ? t(
            'There is no engine "{0}". Choose one of: {1}, or add it to .junro/config.json.',
            refusal.name,
            refusal.known.join(', '),
          )
        : t('There is no engine "{0}". Add it under "engines" in .junro/config.json.', refusal.name);
    case 'engine-missing':
      return t(
        'The engine {0} starts with "{1}", which was not found. Install it, or mend the command in .junro/config.json.',
        refusal.name,
        refusal.program,
      );
    case 'engine-needs-git':
      return t(
        'Work travels to the engine {0} as commits, and this folder is not in a git repository. Run "git init" and commit, or run the cards here.',
        refusal.name,
      );
    case 'engine-version':
      return t(
        'The engine {0} has Junro {1}, and this is {2}. Install the same version on both, and send the cards again.',
        refusal.name,
        refusal.there,
        refusal.here,
      );
    case 'engine-refused':
      return t('On the engine {0}: {1}', refusal.name, refusal.detail);
    case 'engine-lost':
      return wordEngineLost(refusal.name, refusal.detail);
  }
}
