import { t } from '@vscode/l10n';
import { type Command, InvalidArgumentError } from 'commander';
import { DEFAULTS } from '../core/run/autopilot';

export const idList = (typed: string): string[] =>
  typed
    .normalize('NFKC')
    .split(/[\s,、;]+/)
    .filter(Boolean);

export const moreIds = (typed: string, earlier: string[] = []): string[] => [...earlier, ...idList(typed)];

function moreNames(typed: string, earlier?: string[]): string[] {
  if (idList(typed).length > 0) return moreIds(typed, earlier);
  throw new InvalidArgumentError(t('Give a name.'));
}

export function named(typed: string): string {
  if (typed.trim()) return typed;
  throw new InvalidArgumentError(t('Give a name.'));
}

export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function positive(typed: string): number {
  const number = Number(typed.normalize('NFKC'));
  if (number > 0 && Number.isFinite(number)) return number;
  throw new InvalidArgumentError(t('Give a number above zero.'));
}

export function count(typed: string): number {
  const number = positive(typed);
  if (Number.isInteger(number)) return number;
  throw new InvalidArgumentError(t('Give a whole number.'));
}

export const withChoices = (command: Command): Command =>
  command
    .option('--agent <name>', t('claude (the default), codex, gemini, opencode, takt or a custom agent'))
    .option('--model <name>', t("the agent's model"))
    .option('--on <engine>', t('run set-up, agents and checks on this engine, with all its slots'), named)
    .option('--parallel <n>', t('how many cards run at once (default {0})', DEFAULTS.parallel), count)
    .option('--apply', t('bring each card into your branch as it lands'));

/** `needs` is the flag without which these mean nothing. */
export function withLimitChoices(command: Command, needs?: string): Command {
  const help = (text: string): string => (needs ? t('with {0}: {1}', needs, text) : text);
  return command
    .option('--wait-for-limits', help(t('wait out a usage or rate limit, then go on')))
    .option('--fallback <names>', help(t('wait too, and meanwhile use these agents, in order')), moreNames)
    .hook('preAction', () => {
      const options = command.opts();
      if (needs && !options[needs.slice(2)] && (options.waitForLimits ?? options.fallback))
        command.error(t('--wait-for-limits and --fallback apply only with {0}.', needs));
    });
}
