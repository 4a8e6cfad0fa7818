import { t } from '@vscode/l10n';
import type { Command } from 'commander';
import { named } from '../flags';
import { lazily, personOnly, projectOf } from '../verb';

export function addAgentVerbs(program: Command): void {
  program.commandsGroup(t('Work with agents:'));
  program
    .command('take-over <id>')
    .description(t("stop a card's run, or start a ready card, in the agent's own session here"))
    .option('--agent <name>', t('another agent than the one that was at work on it'))
    .hook('preAction', personOnly)
    .action(lazily(async () => (await import('../actions/take-over')).takeCardOver));
  program
    .command('submit <id>')
    .description(t('check and land a card that you took over'))
    .option('--answer <text>', t('what was done or found, for the cards that come after'))
    .hook('preAction', personOnly)
    .action(lazily(async () => (await import('../actions/take-over')).submit));
  program
    .command('doctor')
    .description(t('check the setup, and say how to mend what is missing'))
    .option('--agent <name>', t('the agent that you mean to use'))
    .option('--on <engine>', t('try this engine, and look for the agents there'), named)
    .action(lazily(async () => (await import('../actions/setup')).doctor));
  program
    .command('notify')
    .description(t("try the project's notify command"))
    .hook('preAction', personOnly)
    .action(lazily(async () => (await import('../actions/setup')).notify));
  program
    .command('lessons')
    .description(t('when agents never looked, lacked the means or were refused a command'))
    .action(lazily(async () => (await import('../actions/setup')).lessons));
  program
    .command('mcp')
    .description(t('serve the board to a chat over MCP, on stdio'))
    .option('--agent <name>', t('the agent for research that the chat asks for'))
    .action(async function (options: { agent?: string }) {
      const { serve } = await import('../../mcp/serve');
      await serve(await projectOf(this), options);
    });
  program
    .command('work')
    .description(t("do one job for another machine's Junro, on stdio"))
    .option('--sweep', t('only clear up after killed jobs, and remove unused caches'))
    .action(async (options: { sweep?: boolean }) => (await import('../actions/work')).work(options));
}
