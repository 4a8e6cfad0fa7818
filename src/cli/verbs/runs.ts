import { t } from '@vscode/l10n';
import type { Command } from 'commander';
import { DEFAULTS } from '../../core/run/autopilot';
import { count, positive, withChoices, withLimitChoices } from '../flags';
import { lazily, personOnly } from '../verb';

export function addRunVerbs(program: Command): void {
  program.commandsGroup(t('Run agents:'));
  const run = withChoices(
    program
      .command('run [id...]')
      .description(t('run the ready batch, or the given cards, and wait'))
      .hook('preAction', personOnly),
  )
    .option('--auto', t('go on until nothing is ready or running'))
    .option(
      '--max-runs <n>',
      t('with --auto: start at most this many runs (default {0})', DEFAULTS.maxRuns),
      count,
    )
    .option(
      '--max-usd <amount>',
      t('with --auto: spend at most this, where the agent reports cost'),
      positive,
    )
    .option(
      '--max-review <n>',
      t('with --auto: stop when this many cards await review (default {0})', DEFAULTS.maxReview),
      count,
    );
  withLimitChoices(run, '--auto')
    .option('--detach', t('return at once; the runs go on'))
    .hook('preAction', budgetNeedsAuto)
    .action(lazily(async () => (await import('../actions/run')).run));
  program
    .command('ask <question...>')
    .description(t('research a question without changing anything, and print the report'))
    .hook('preAction', personOnly)
    .option('--about <what>', t('a card id, or lines of a file such as src/cart.ts:10-24'))
    .option('--agent <name>', t('claude (the default), codex, gemini, opencode, takt or a custom agent'))
    .option('--model <name>', t("the agent's model"))
    .option('--detach', t('return at once; the runs go on'))
    .action(lazily(async () => (await import('../actions/research')).ask));
  program
    .command('stop [id...]')
    .description(t('stop runs and keep their work; with no id, all of them and autopilot'))
    .hook('preAction', personOnly)
    .action(lazily(async () => (await import('../actions/run')).stop));
  program
    .command('digest')
    .description(t('what needs you, and what has landed since you last looked, with its proof'))
    .action(lazily(async () => (await import('../actions/digest')).digest));
  program
    .command('checks')
    .description(t("show the project's checks, or propose some from its files"))
    .hook('preAction', personOnly)
    .option('--write', t('save the proposal to .junro/config.json'))
    .action(lazily(async () => (await import('../actions/setup')).checks));
}

/** A limit that is silently ignored is worse than none. */
function budgetNeedsAuto(command: Command): void {
  const { auto, maxRuns, maxUsd, maxReview } = command.opts();
  if (!auto && (maxRuns ?? maxUsd ?? maxReview)) command.error(t('A budget applies only with --auto.'));
}
