import { t } from '@vscode/l10n';
import { type Command, Option } from 'commander';
import { withChoices } from '../flags';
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
    .command('answer <id> <text...>')
    .description(t("answer a card's question, which makes it ready again"))
    .hook('preAction', personOnly)
    .action(lazily(async () => (await import('../actions/review')).answer));
  program
    .command('accept <id>')
    .description(t('land work that awaits review'))
    .hook('preAction', personOnly)
    .option('--proposal', t("make the agent's proposed change to the cards instead"))
    .action(lazily(async () => (await import('../actions/review')).accept));
  withChoices(
    program
      .command('retry <id>')
      .description(t('run a card again, on the work that it has so far'))
      .hook('preAction', personOnly),
  )
    .option('--note <text>', t('what to change'))
    .option('--research', t('run the same text once as research'))
    .option('--allow', t('first allow, in this project, the commands that the agent was refused'))
    .action(lazily(async () => (await import('../actions/review')).retry));
  program
    .command('discard <id>')
    .description(t("throw away a card's unlanded work, and pause it"))
    .hook('preAction', personOnly)
    .action(lazily(async () => (await import('../actions/review')).discard));
  program
    .command('revert <id>')
    .description(t('undo a landed card by a revert commit, and pause it'))
    .hook('preAction', personOnly)
    .option('--with-dependents', t('also undo the landed cards that were built on it'))
    .action(lazily(async () => (await import('../actions/landed')).revert));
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
}
