import { t } from '@vscode/l10n';
import { type Command, InvalidArgumentError } from 'commander';
import { DEFAULTS } from '../core/run/autopilot';

export const idList = (typed: string): string[] =>
  typed
    .normalize('NFKC')
    .split(/[\s,、;]+/)
    .filter(Boolean);

export const moreIds = (typed: string, earlier: string[] = []): string[] => [...earlier, ...idList(typed)];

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
    .option('--agent <name>', t('claude (the default), codex, gemini, takt or a custom agent'))
    .option('--model <name>', t("the agent's model"))
    .option('--parallel <n>', t('how many cards run at once (default {0})', DEFAULTS.parallel), count)
    .option('--apply', t('bring each card into your branch as it lands'));
