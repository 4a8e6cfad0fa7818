import { t } from '@vscode/l10n';
import type { Command } from 'commander';
import { lazily, personOnly } from '../verb';

export function addProjectVerbs(program: Command): void {
  program.commandsGroup(t('Several projects:'));
  program
    .command('next')
    .description(t('every known project, with its top ready card and what waits for you'))
    .action(lazily(async () => (await import('../actions/projects')).next));
  const inbox = program
    .command('inbox')
    .description(t('thoughts that belong to no project yet'))
    .hook('preAction', personOnly);
  inbox
    .command('list', { isDefault: true })
    .description(t('what is in the Inbox'))
    .action(lazily(async () => (await import('../actions/projects')).list));
  inbox
    .command('add <title...>')
    .description(t('catch a thought'))
    .option('--body <text>', t('the goal'))
    .action(lazily(async () => (await import('../actions/projects')).add));
  inbox
    .command('move <id>')
    .description(t('make it a card of this project'))
    .option('--to <folder>', t('another project'))
    .action(lazily(async () => (await import('../actions/projects')).move));
  inbox
    .command('delete <id...>')
    .description(t('delete cards'))
    .action(lazily(async () => (await import('../actions/projects')).remove));
}
