import { t } from '@vscode/l10n';
import { type Command, Option } from 'commander';
import { named } from '../flags';
import { lazily, personOnly } from '../verb';

export function addReviewVerbs(program: Command): void {
  program.commandsGroup(t('Review and apply:'));
  program
    .command('brief <id>')
    .description(t('what the agent is told about a card'))
    .action(lazily(async () => (await import('../actions/inspect')).brief));
  program
    .command('log <id>')
    .description(t("what happened in a card's last run"))
    .action(lazily(async () => (await import('../actions/inspect')).log));
  program
    .command('report <id>')
    .description(t("the agent's last answer for a card, with its file:line references checked"))
    .action(lazily(async () => (await import('../actions/research')).report));
  program
    .command('diff [id]')
    .description(t("a card's changes; with no id, all that has landed and is not applied"))
    .action(lazily(async () => (await import('../actions/inspect')).diff));
  program
    .command('apply')
    .description(t('bring landed work into your branch'))
    .hook('preAction', personOnly)
    .addOption(
      new Option('--taken', t('say that you have taken the work in yourself, which sets it aside')).conflicts(
        'mend',
      ),
    )
    .option('--mend', t('land the cards again on your branch; agents mend those that conflict or fail'))
    .action(lazily(async () => (await import('../actions/landed')).apply));
  program
    .command('pr [ids...]')
    .description(
      t('push landed cards, and open or update their pull request; with no id, all that are unapplied'),
    )
    .hook('preAction', personOnly)
    .option('--base <branch>', t("the remote's branch to merge into"), named)
    .option('--draft', t('open it as a draft'))
    .option('--dry-run', t('check and show it, but push nothing'))
    .action(lazily(async () => (await import('../actions/pull-request')).pullRequest));
  program
    .command('sync')
    .description(t('take in merged work, and make cards of review comments and failed CI'))
    .hook('preAction', personOnly)
    .action(lazily(async () => (await import('../actions/sync')).sync));
}
